"""Textual's themes, made from the same palettes that canvases use."""

from textual.theme import Theme

from parlour.drawing.palette import OWN, palette

_OWN_VARIABLES = {
    "ansi-background": "ansi_default",
    "ansi-foreground": "ansi_default",
    "block-cursor-foreground": "ansi_black",
    "border": "ansi_cyan",
    "scrollbar": "ansi_bright_black",
    "scrollbar-background-hover": "ansi_default",
    "scrollbar-background-active": "ansi_default",
}


def theme(name: str, system: str | None) -> Theme:
    colours, variables = palette(name, system), {}
    if name == OWN:
        colours = {key: f"ansi_{colour}" for key, colour in colours.items()}
        variables = _OWN_VARIABLES
    named = {f"parlour-{key}": colours[key] for key in ("felt", "bar", "button", "muted")}
    return Theme(
        name=name,
        ansi=name == OWN,
        dark=name != "light",
        primary=colours["accent"],
        secondary=colours["accent"],
        accent=colours["accent"],
        success=colours["good"],
        error=colours["bad"],
        warning=colours["accent"],
        foreground=colours["text"],
        background=colours["panel"],
        surface=colours["panel"],
        panel=colours["button"],
        variables={
            **named,
            "block-cursor-background": colours["accent"],
            "block-cursor-foreground": colours["panel"],
            "scrollbar": colours["muted"],
            "scrollbar-background": colours["bar"],
            **variables,
        },
    )
