"""Files that can be made again. Each line is a checksum and some JSON, so damage counts as loss."""

import json
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from parlour.store import files


def write(path: Path, *values: object) -> None:
    """A line for each value. It does not wait for the disk. Raises `OSError`."""
    texts = map(json.dumps, values)
    files.write(path, "".join(f"{_check(text)} {text}\n" for text in texts), wait=False)


def read(path: Path, line: int = 0) -> Any:
    """The value on that line, from 0. None if it is missing, or is not as it was written."""
    try:
        with path.open(encoding="ascii") as file:
            check, _, text = next(islice(file, line, None), "").rstrip("\n").partition(" ")
        return json.loads(text) if check == _check(text) else None
    except (OSError, ValueError):
        return None


def _check(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
