"""The lobby's picture."""


def picture(canvas: object) -> None:
    pass
