"""Gather every sentence into `locales/messages.pot`: `python -m bot.text.extract`."""

import io
from pathlib import Path

from babel.messages import Catalog, extract, pofile

TEMPLATE = Path(__file__).with_name("locales") / "messages.pot"
_ROOT = Path(__file__).parents[2]
_KEYWORDS = {"say": None, "phrase": None, "listed": None, "plural": (1, 2)}
_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def template() -> str:
    catalog = Catalog()
    for file in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("game/**/*.py")]):
        if file.parent.name == "terminal":  # it speaks English, through a `say` of its own
            continue
        where = file.relative_to(_ROOT).as_posix()
        for line, text, notes, _ in extract.extract_from_file("python", file, _KEYWORDS, ["Note:"]):
            catalog.add(text, locations=[(where, line)], auto_comments=notes)
    output = io.BytesIO()
    # With no date or line numbers, the file changes only when the words do.
    pofile.write_po(output, catalog, width=0, omit_header=True, include_lineno=False)
    return _HEADER + output.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8")
