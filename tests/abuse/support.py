"""Damaged copies of good inputs. PARLOUR_FUZZ sets how many each parser gets."""

import os
import random
import re
from pathlib import Path

from parlour.api import Refused

INPUTS = int(os.environ.get("PARLOUR_FUZZ", "600"))
SAMPLES = Path(__file__).parents[1] / "fixtures/format-1"
PIECES = [
    *"\"'[]{}=,.#:>@%\\\n\r\t -+_0♠╬李²٣\x00\x1b\ufeff\ufe0f\u202e\udc80",
    *(
        "nan",
        "inf",
        "true",
        "[]",
        "{}",
        "[[1]]",
        '""',
        "-1",
        "1e999",
        "9" * 5000,
        "0x" + "f" * 5000,
    ),
    *("1979-05-27", "07:32:00", "10", "deal", "%ff", "\\u0000", "{a = 1}", "[{}]", "0.5", "2"),
    *("null", "NaN", '"x"'),
]
VALUE = re.compile(r'= ([^\n]*)|": ("[^"]*"|[^,}]*)')
"""What follows a key, in TOML or in JSON."""


def mutants(seeds):
    draw = random.Random(0)
    for _ in range(INPUTS):
        text = draw.choice(seeds)
        for _ in range(draw.choice((1, 1, 1, 2, 4))):
            start, how = draw.randint(0, len(text)), draw.randrange(5)
            end = start + draw.choice((0, 1, 1, 3, 20))
            if how < 2 and (value := VALUE.search(text, start)):
                start, end = value.span(value.lastindex)
            if how < 3:
                put = draw.choice(PIECES)
            elif how == 3:
                put = ""
            else:
                put = draw.choice(seeds)[draw.randrange(len(text) + 1) :][: draw.randrange(30)]
            text = text[:start] + put + text[end:]
        yield text


def fuzz(parse, seeds):
    outcomes = set()
    for text in mutants(seeds):
        try:
            parse(text)
            outcomes.add("result")
        except Refused as error:
            assert str(error).isprintable() and 10 < len(str(error)) < 1000, (text, error)
            outcomes.add("refusal")
        except Exception as error:
            error.add_note(f"The input was {text!a}")
            raise
    assert outcomes == {"result", "refusal"}


def survive(use, path, seeds):
    """For a file that nobody types: what cannot be read in it is passed over, with no refusal."""
    for text in mutants(seeds):
        path.write_bytes(as_bytes(text))
        try:
            use()
        except Exception as error:
            error.add_note(f"The file held {text!a}")
            raise


def samples(pattern):
    return [path.read_text("utf-8") for path in sorted(SAMPLES.glob(pattern))]


def as_bytes(text):
    return text.encode(errors="surrogateescape")
