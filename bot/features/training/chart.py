"""A strategy chart. Each move has its own letter, so the colours only help."""

import io
from collections.abc import Iterator
from itertools import groupby

from PIL import Image, ImageDraw

from bot.render.picture.lettering import shrink_to_fit, wrapped, write
from bot.render.picture.sketch import Colour
from bot.render.picture.sprites import GOLD, INK, MIST, WHITE
from bot.text.language import Language
from game import Rules, explain
from game.strategy.chart import LETTERS, Chart, in_letters
from game.strategy.odds import UPCARDS
from game.words import phrase

_WIDTH, _MARGIN, _LABEL, _COLUMN, _ROW = 720, 12, 126, 57, 37
_GROUND: Colour = (12, 58, 40)
_FILLS: dict[str, Colour] = {
    "H": (255, 255, 255),
    "S": (240, 205, 90),
    "D": (110, 190, 240),
    "P": (120, 215, 160),
    "R": (240, 150, 130),
}
KINDS = {"hard": phrase("Hard"), "soft": phrase("Soft"), "pair": phrase("Pairs")}
Rows = list[tuple[str, list[str]]]
_KEPT = 16
_drawn: dict[tuple[Language, Rules], bytes] = {}


def _card(value: int) -> str:
    return "A" if value == 1 else str(value)


def sections(chart: Chart) -> Iterator[tuple[str, Rows]]:
    """Split a chart into hard, soft and paired hands. Totals that play alike share a row."""
    rows = [
        # A pair that can't be split is read from its total's row.
        (row.split()[0], row.split()[1], ["P" if cell[0] == "P" else cell for cell in cells])
        for row, cells in in_letters(chart).items()
    ]
    for kind, of_a_kind in groupby(rows, key=lambda row: row[0]):
        merged: Rows = []
        for _, alike in groupby(of_a_kind, key=lambda row: row if kind == "pair" else row[2]):
            (_, first, cells), *rest = alike
            label = f"{first}–{rest[-1][1]}" if rest else first
            merged.append(
                (f"{_card(int(first))}, {_card(int(first))}" if kind == "pair" else label, cells)
            )
        yield kind, merged


def draw_chart_once(say: Language, rules: Rules, chart: Chart) -> bytes:
    """Draw a chart, or reuse the picture if it was asked for lately."""
    key = say, rules
    _drawn[key] = _drawn.pop(key, b"") or draw_chart(say, rules, chart)
    for oldest in list(_drawn)[:-_KEPT]:
        del _drawn[oldest]
    return _drawn[key]


def draw_chart(say: Language, rules: Rules, chart: Chart) -> bytes:
    parts, room = list(sections(chart)), _WIDTH - 2 * _MARGIN
    title = wrapped([say(label) for label in explain.summary(rules)[:-1]], 24, room)
    used = {
        letter
        for _, rows in parts
        for _, cells in rows
        for cell in cells
        for letter in cell.upper()
    }
    keys = [
        f"{letter} = {say(explain.LABELS[move])}"
        for move, letter in LETTERS.items()
        if letter in used
    ]
    legend = wrapped(keys, 26, room)
    notes = [say("The dealer's card is across the top.")]
    if used - {"H", "S"}:
        notes.append(say("A small letter is the move if the first isn't allowed."))
    lines = len(title) + len(legend) + len(notes)
    height = 2 * _MARGIN + 32 * lines + sum((len(rows) + 1) * _ROW + 10 for _, rows in parts)
    image, y = Image.new("RGB", (_WIDTH, height), _GROUND), _MARGIN

    def put(texts: list[str], size: int, colour: Colour) -> None:
        nonlocal y
        for text in texts:
            write(image, _WIDTH // 2, y + 16, text, shrink_to_fit(text, size, room), colour)
            y += 32

    put(title, 24, MIST)
    for kind, rows in parts:
        y = _draw_section(image, y + 6, say(KINDS[kind]), rows) + 4
    put(legend, 26, WHITE)
    put(notes, 22, MIST)
    output = io.BytesIO()
    image.save(output, "png", compress_level=3)
    return output.getvalue()


def _draw_section(image: Image.Image, y: int, heading: str, rows: Rows) -> int:
    draw, left, middle = ImageDraw.Draw(image), _MARGIN + _LABEL, _MARGIN + _LABEL // 2
    write(image, middle, y + _ROW // 2, heading, shrink_to_fit(heading, 28, _LABEL - 4), GOLD)
    for column, upcard in enumerate(UPCARDS):
        write(image, left + column * _COLUMN + _COLUMN // 2, y + _ROW // 2, _card(upcard), 28, GOLD)
    for label, cells in rows:
        y += _ROW
        write(image, middle, y + _ROW // 2, label, 28, WHITE)
        for column, cell in enumerate(cells):
            x = left + column * _COLUMN
            draw.rectangle((x + 1, y + 1, x + _COLUMN - 2, y + _ROW - 2), _FILLS[cell[0]])
            write(image, x + _COLUMN // 2 - 7 * len(cell[1:]), y + _ROW // 2, cell[0], 30, INK)
            if cell[1:]:
                write(image, x + _COLUMN // 2 + 13, y + _ROW // 2 + 3, cell[1], 22, INK)
    return y + _ROW


def chart_in_text(say: Language, chart: Chart) -> str:
    """Write a chart out, for a reader who cannot have the picture."""
    lines = []
    for kind, rows in sections(chart):
        lines.append(f"{say(KINDS[kind])}: " + " ".join(map(_card, UPCARDS)))
        lines += [
            f"{label}: " + " ".join("/".join(cell) for cell in cells) for label, cells in rows
        ]
    return "\n".join(lines)
