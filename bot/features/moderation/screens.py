"""The buttons and forms with which a manager acts on one member."""

from discord import ui

from bot.casino.audit_log import Act
from bot.ids import TO_LOG, TO_SETTINGS, Action, Offer, custom_id
from bot.interactions.options import LENGTHS_MS
from bot.render import forms
from bot.text.language import Language
from game.amounts import MAX_LENGTH
from game.words import Phrase, phrase

LONGEST_REASON = 150
PICK, MEMBER, FOR_GOOD = "member-pick", "member", "for good"
_TITLES = {
    Act.GIVE: phrase("Give chips"),
    Act.TAKE: phrase("Take chips"),
    Act.SET: phrase("Set bankroll"),
    Act.RESET: phrase("Reset bankroll"),
    Act.BAN: phrase("Ban"),
    Act.UNBAN: phrase("Lift the ban"),
}
_FOR_CHIPS = {
    Act.GIVE: phrase("Give"),
    Act.TAKE: phrase("Take"),
    Act.SET: phrase("Set"),
    Act.RESET: phrase("Reset"),
}
# The action of each button, and of the form that it opens.
ASKS = {f"member-ask-{act}": act for act in _TITLES}
FORMS = {f"member-{act}": act for act in _TITLES}

_MODERATION = Offer(phrase("Moderation"), Action.MODERATION_PAGE)


def asking(label: Phrase, act: Act, user_id: int) -> Offer:
    return Offer(label, f"member-ask-{act}", (user_id,))


def offers(user_id: int, *, is_banned: bool) -> tuple[list[Offer], list[Offer]]:
    """Lay out a member's page: their chips in one row, and the rest in another."""
    bar = Act.UNBAN if is_banned else Act.BAN
    return (
        [asking(label, act, user_id) for act, label in _FOR_CHIPS.items()],
        [
            asking(_TITLES[bar], bar, user_id),
            TO_LOG._replace(numbers=(user_id, 1)),
            _MODERATION._replace(label=phrase("Back")),
            TO_SETTINGS,
        ],
    )


def after_the_log(user_id: int) -> list[Offer]:
    return [
        Offer(phrase("This member"), MEMBER, (user_id,)) if user_id else _MODERATION,
        TO_SETTINGS,
    ]


def form(say: Language, act: Act, user_id: int) -> ui.Modal:
    reason = ui.TextInput[ui.Modal](custom_id="reason", required=False, max_length=LONGEST_REASON)
    fields = [*_questions(say, act), forms.field(say("Why, for the log"), None, reason)]
    return forms.form(say(_TITLES[act]), custom_id(f"member-{act}", user_id), *fields)


def _questions(say: Language, act: Act) -> list[ui.Label[ui.Modal]]:
    if act is Act.UNBAN:
        return []
    if act is Act.BAN:
        lengths = {name: say(name) for name in LENGTHS_MS} | {FOR_GOOD: say("For good")}
        effect = say("They lose any seat, and a dealt hand is played as a stay.")
        return [forms.field(say("How long"), effect, forms.select("length", lengths, "1 day"))]
    if act is Act.RESET:
        answers = {"no": say("Keep them"), "yes": say("Reset them too")}
        effect = say("The bankroll goes back to this server's opening amount either way.")
        return [forms.field(say("Net winnings"), effect, forms.select("net", answers, "no"))]
    amount = ui.TextInput[ui.Modal](custom_id="amount", max_length=MAX_LENGTH)
    return [forms.field(say("Amount"), None, amount)]
