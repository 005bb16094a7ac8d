"""What an import would change, or why it cannot go ahead."""

from bot.casino.markup import mention
from bot.features.imports.reading import Balances, Problem
from bot.features.imports.rules import Preview
from bot.render import wording
from bot.text.language import Language
from game.words import Chips, plural

_MOST_NAMED = 8


def problems(say: Language, found: list[Problem]) -> str:
    title = plural(
        "**Nothing was imported.** {count} row needs mending:",
        "**Nothing was imported.** {count} rows need mending:",
        len(found),
    )
    lines = [
        say(
            "Row {row}, {cell}: {why}.",
            row=str(row),
            cell=wording.quoted(text[:30] or " "),
            why=why,
        )
        for row, text, why in found[:_MOST_NAMED]
    ]
    more = ["…"] * (len(found) > _MOST_NAMED)
    return "\n".join([say(title), *(f"- {line}" for line in lines + more)])


def preview(say: Language, balances: Balances, shown: Preview) -> str:
    lines = [
        say(
            "**Import from the {column} column?** New bankrolls: {opened} · changed: {changed} · "
            "already so: {same} · chips in all: {gain}",
            column=wording.quoted(balances.column[:30]),
            opened=shown.opened,
            changed=shown.changed,
            same=shown.same,
            gain=Chips(shown.gain, signed=True),
        )
    ]
    lines += [
        f"- {mention(user_id)} {'–' if old is None else say.chips(old)} → **{say.chips(new)}**"
        for user_id, old, new in shown.examples
    ]
    if balances.negative:
        debts = plural(
            "{count} negative balance is read as 0.",
            "{count} negative balances are read as 0.",
            balances.negative,
        )
        lines.append(say(debts))
    note = say("Chips in play count towards these amounts. Anyone not in the file is left as is.")
    return "\n".join([*lines, f"-# {note}"])
