"""Decode a text file however an editor or a shell saved it."""

from collections.abc import Sequence

from charset_normalizer import from_bytes

from game.errors import NotTextError

# Left to choose among all that it knows, the library takes a short cp1252 file for Big5.
_USUAL = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def as_utf8(raw: bytes, code_pages: Sequence[str] = ()) -> bytes:
    """Return the text with `\\n` line ends. One emoji would make a large `str` four times the size.

    Name more `code_pages` only where a wrong accent does no harm, since they are easily confused.
    """
    match = from_bytes(raw, cp_isolation=[*_USUAL, *code_pages], preemptive_behaviour=False).best()
    if match is None:
        raise NotTextError
    # PowerShell's `>>` appends UTF-16 to any file, and DOS tools end one with Ctrl-Z.
    text = match.output().replace(b"\0", b"").replace("\ufeff".encode(), b"").rstrip(b"\x1a")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode(raw: bytes) -> str:
    """Return the text with `\\n` line ends, or raise `NotTextError`."""
    return as_utf8(raw).decode()
