"""The public surface only grows, and plugins.md describes all of it."""

import dataclasses
import importlib
import inspect
import re

import pytest

from parlour.drawing.palette import THEMES
from tests.plugins.support import GUIDE
from tests.releases.support import FIXTURES, HOMES

MODULES = ("api", "cards", "table", "board", "canvas", "cardart", "patience", "testing")


def described(name, thing):
    """A line for each promise, so that a new keyword adds one and changes none."""
    yield name
    if inspect.isfunction(thing):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            where = "keyword" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else place
            default = "required" if each.default is each.empty else repr(each.default)
            yield f"{name}({each.name}) {where} {default}"
    elif inspect.isclass(thing) and thing.__module__.startswith("parlour"):
        members = {key: value for key, value in vars(thing).items() if key[0] != "_"}
        if "__init__" in vars(thing) and thing.__name__ != "State":
            yield from list(described(name, thing.__init__))[1:]
        if dataclasses.is_dataclass(thing):
            members = dict.fromkeys(field.name for field in dataclasses.fields(thing))
        for key, value in members.items():
            if key in GUIDE and not key.startswith(("action_", "can_focus", "BINDINGS")):
                yield from described(f"{name}.{key}", value)


def surface():
    for module in (importlib.import_module(f"parlour.{name}") for name in MODULES):
        for name in module.__all__:
            yield from described(f"{module.__name__}.{name}", getattr(module, name))


@pytest.mark.parametrize("release", HOMES)
def test_nothing_released_has_changed(release):
    released = (FIXTURES / f"public-{release}.txt").read_text("utf-8").splitlines()
    assert set(released) - set(surface()) == set()


def test_the_guide_names_everything_public_and_its_colours_exist():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", GUIDE))))
    names = {re.split(r"[.(]", line.split()[0].rstrip(")"))[-1] for line in surface()}
    assert names - words <= {"self", "submit"}
    colours = re.findall(r"`(\w+)`", GUIDE.partition("| For | Colours |")[2].partition("###")[0])
    assert len(colours) > 20
    assert all(name in theme for theme in THEMES.values() for name in colours)
