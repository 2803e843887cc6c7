"""`parlour completion`."""

import click
from click.shell_completion import get_completion_class


@click.command(
    epilog="""\b
Add the line for your shell to its start-up file:
  eval "$(parlour completion bash)"       ~/.bashrc
  eval "$(parlour completion zsh)"        ~/.zshrc
  parlour completion fish | source        ~/.config/fish/config.fish
"""
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands, games and settings in a shell."""
    kind = get_completion_class(shell)
    assert kind
    click.echo(kind(ctx.find_root().command, {}, "parlour", "_PARLOUR_COMPLETE").source())
