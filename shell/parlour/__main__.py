"""Where the `parlour` command starts."""

import gc


def main() -> None:
    # What imports make lives to the end, so collecting it is wasted time.
    gc.disable()
    from parlour.cli.main import main as run

    gc.freeze()
    gc.enable()
    run()


if __name__ == "__main__":
    main()
