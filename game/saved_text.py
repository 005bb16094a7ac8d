"""Decode a text file however an editor or a shell saved it."""

import codecs

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(raw: bytes) -> str:
    """Return the text with `\\n` line ends. The files that we read all begin in ASCII."""
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None)
    if encoding is None and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = raw.decode(encoding or "cp1252", errors="replace")
    # PowerShell's `>>` appends UTF-16 to any file, and DOS tools end one with Ctrl-Z.
    text = text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
