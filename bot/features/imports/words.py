"""What an import would change, or why it cannot go ahead."""

from collections.abc import Iterator

from bot.casino.markup import mention
from bot.features.imports import rows
from bot.features.imports.reading import Balances
from bot.features.imports.rules import Change, Preview
from bot.render import wording
from bot.text.language import Language
from game.words import Chips, Phrase, joined, phrase, plural

_MOST_NAMED, _LONGEST = 8, 30
PAGE = phrase(
    "**Import and export**\n"
    "Bring balances from another bot: choose its CSV, TSV or JSON file, of up to {size} MB and "
    "{rows} rows. You see what would change before anything does.\n"
    "An export is a spreadsheet of every bankroll here.",
    size=rows.MAX_MB,
    rows=rows.MAX_ROWS,
)


def label(column: str) -> str:
    """Shorten a column's name from the left, since a path ends in the word that matters."""
    name = "".join(filter(str.isprintable, column)).strip() or "?"
    return name if len(name) <= _LONGEST else "…" + name[-_LONGEST:]


def _some(items: list[str], count: int) -> str:
    more = count - min(len(items), _MOST_NAMED)
    return ", ".join(items[:_MOST_NAMED]) + (f" (+{more})" if more else "")


def _columns(say: Language, found: Balances) -> Iterator[str]:
    names = [wording.quoted(label(each)) for each in found.columns]
    added = " + ".join(names[place] for place in found.chosen)
    yield say("Read from: {columns}", columns=added)
    if rest := [name for place, name in enumerate(names) if place not in found.chosen]:
        yield say(
            "Left out: {columns}. You can pick other columns below.", columns=_some(rest, len(rest))
        )


def problems(say: Language, found: Balances) -> str:
    title = plural(
        "**Nothing was imported.** {count} row needs mending:",
        "**Nothing was imported.** {count} rows need mending:",
        found.problems.count,
    )
    lines = [say(title)]
    for row, text, why in found.problems.first:
        cell = wording.quoted(text or " ")
        lines.append("- " + say("Row {row}, {cell}: {why}.", row=str(row), cell=cell, why=why))
    if found.problems.count > len(found.problems.first):
        lines.append("- …")
    if len(found.columns) > 1:
        lines += _columns(say, found)
    return "\n".join(lines)


def preview(say: Language, found: Balances, shown: Preview) -> str:
    count = len(found.amounts)
    lines = [
        say(plural("**Import {count} bankroll?**", "**Import {count} bankrolls?**", count)),
        *_columns(say, found),
        *(_example(say, each, found.names.get(each.user_id, "")) for each in shown.examples),
        "",  # which ends the list
        say(
            "New bankrolls: {opened} · changed: {changed} · already so: {same} · "
            "chips in all: {gain}",
            opened=shown.opened,
            changed=shown.changed,
            same=shown.same,
            gain=Chips(shown.gain, signed=True),
        ),
        *map(say, _warnings(found, shown)),
    ]
    note = say("Chips in play count towards these amounts. Anyone not in the file is left as is.")
    return "\n".join([*lines, f"-# {note}"])


def _example(say: Language, change: Change, name: str) -> str:
    who, old = mention(change.user_id), "–" if change.old is None else say.chips(change.old)
    if name and change.old is None:  # Discord shows no name for someone who has left
        who += f" {wording.quoted(name)}"
    return f"- {who} {old} → **{say.chips(change.new)}**"


def _warnings(found: Balances, shown: Preview) -> Iterator[Phrase]:
    if found.pages:
        yield phrase(
            "**Pages are missing.** This file is part of a list of {pages} pages. Import the "
            "others too.",
            pages=found.pages,
        )
    if found.is_from_elsewhere:
        yield phrase("**This file is another server's.** Import it only if you mean to move in.")
    if found.has_other_servers:
        yield phrase("Other servers' balances in the file are left out.")
    if found.skipped.count:
        who = [
            mention(each) if isinstance(each, int) else wording.quoted(each)
            for each in found.skipped.first
        ]
        yield phrase(
            "These rows are not imported, as each has no amount or no user id: {rows}",
            rows=_some(who, found.skipped.count),
        )
    if found.negative:
        yield plural(
            "{count} negative balance is read as 0.",
            "{count} negative balances are read as 0.",
            found.negative,
        )
    if found.incomplete:
        yield plural(
            "{count} person has an empty column, which counts as 0.",
            "{count} people have an empty column, which counts as 0.",
            found.incomplete,
        )
    if found.rounded:
        yield plural(
            "{count} amount is rounded to two decimals.",
            "{count} amounts are rounded to two decimals.",
            found.rounded,
        )
    if shown.overstaked:
        yield phrase(
            "Some have more in play than their new bankroll: {players}. They first lose their "
            "seats, so a bet comes back and a dealt hand is played as a stay.",
            players=_some([*map(mention, shown.overstaked[:_MOST_NAMED])], len(shown.overstaked)),
        )


def outcome(waiting: list[int] | None) -> Phrase:
    if waiting is None:
        return phrase("The import is under way, and will finish by itself.")
    if not waiting:
        return phrase("The bankrolls are imported.")
    return phrase(
        "The bankrolls are imported, but for those with too much still in play: {players}. "
        "Each will be set as soon as that is settled.",
        players=_some([*map(mention, waiting[:_MOST_NAMED])], len(waiting)),
    )


def exported(number: int, files: int) -> Phrase:
    about = phrase("Here are the bankrolls, with chips in play. An import reads this file back.")
    place = phrase("It is file {number} of {files}.", number=number, files=files)
    return joined(about, place) if files > 1 else about
