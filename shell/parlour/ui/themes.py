"""Textual's themes, made from the same palettes that canvases use."""

from textual.theme import Theme

from parlour.drawing.palette import palette


def theme(name: str, system: str | None) -> Theme:
    colours = palette(name, system)
    named = {f"parlour-{key}": colours[key] for key in ("felt", "bar", "button", "muted")}
    return Theme(
        name=name,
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
        },
    )
