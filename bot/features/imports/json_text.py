"""Parse JSON that a stranger wrote, measuring it first so that it cannot fill the memory."""

import json
import re
from itertools import chain
from typing import Any

from bot.features.imports import rows
from bot.features.imports.rows import UnreadableError
from game.words import phrase

MAX_DEPTH, MAX_VALUES = 20, 1_000_000
_TOO_DEEP = phrase(
    "A file's nesting can be at most {most} levels deep. Keep only the part with the balances.",
    most=MAX_DEPTH,
)
_TOO_MANY_VALUES = phrase(
    "A JSON file can hold at most {most} values. Split it up, or keep only the balances.",
    most=MAX_VALUES,
)
_NOT_MARKS = bytes(set(range(256)) - set(b'"[]{},'))
_BETWEEN = re.compile(r"[\s,]*")
_START = re.compile(rb'(?:\s++|//.*|#.*|/\*.*\*/)*+(?=\{|\[\s*[\[\]{"0-9])')

# An object is a tuple of its keys and values in turn, which is small and keeps a repeated key.
Object = tuple[Any, ...]


def json_in(text: bytes) -> bytes | None:
    """Return a text that begins as JSON does, with any comments above it blanked."""
    start = _START.match(text)
    return b"\n" * start[0].count(b"\n") + text[start.end() :] if start else None


def documents(raw: bytes) -> list[Any]:
    """Return the file's one value, or its several, as when each row has a line to itself."""
    _measure(raw)
    keys: set[str] = set()

    def pack(pairs: list[tuple[str, Any]]) -> Any:
        if len(pairs) == 1 and pairs[0][0].startswith("$number"):  # as MongoDB exports one
            return pairs[0][1]
        packed = tuple(chain.from_iterable(pairs))
        keys.update(packed[::2])
        if len(keys) > 2 * rows.MAX_ROWS + rows.MAX_COLUMNS:
            raise UnreadableError(rows.TOO_MANY_ROWS)
        return packed

    decoder = json.JSONDecoder(object_pairs_hook=pack, strict=False)
    text, found, place = raw.decode(), [], 0
    try:
        while (gap := _BETWEEN.match(text, place)) and gap.end() < len(text):
            document, place = decoder.raw_decode(text, gap.end())
            found.append(document)
            if len(found) > rows.MAX_ROWS:
                raise UnreadableError(rows.TOO_MANY_ROWS)
    except json.JSONDecodeError as error:
        raise UnreadableError(
            phrase(
                "The JSON is broken at line {line}. Mend it there, or export the file again.",
                line=str(error.lineno),
            )
        ) from None
    except ValueError:
        raise UnreadableError(
            phrase("A number in that file has thousands of digits. Take it out.")
        ) from None
    return found


def _measure(raw: bytes) -> None:
    """Check the limits from the quotes, brackets and commas alone."""
    unescaped = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_MARKS).replace(b'""', b"").decode()
    commas, values, quoted = [0], 0, False  # the commas directly inside each open bracket
    for mark in marks:
        if mark == '"':
            quoted = not quoted
        elif quoted:
            continue
        elif mark == ",":
            values += 1
            commas[-1] += 1
            if commas[-1] >= rows.MAX_ROWS:
                raise UnreadableError(rows.TOO_MANY_ROWS)
        elif mark in "[{":
            values += 1
            commas.append(0)
            if len(commas) > MAX_DEPTH + 1:
                raise UnreadableError(_TOO_DEEP)
        elif len(commas) > 1:
            commas.pop()
        else:
            return  # it closes what was never opened, which is where parsing will stop
        if values > MAX_VALUES:
            raise UnreadableError(_TOO_MANY_VALUES)
