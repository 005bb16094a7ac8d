"""Answers about a player's chips and past rounds."""

from bot.casino.economy.bankrolls import Claim, Holdings
from bot.casino.economy.leaderboards import Ranked
from bot.casino.economy.records import Play
from bot.casino.markup import countdown
from bot.casino.table.decisions import Decision
from bot.casino.table.modes.solo import PERSONAL
from bot.render import wording
from bot.render.seat_text import tournament_chips
from bot.text.language import Language
from game import Move
from game.rules import Insurance, name_of
from game.view import HandView
from game.words import Chips, Phrase, joined, phrase, plural

_MADE: dict[str, Phrase] = {
    Move.STAY: phrase("stay"),
    Move.HIT: phrase("hit"),
    Move.DOUBLE: phrase("double"),
    Move.SPLIT: phrase("split"),
    Move.SURRENDER: phrase("surrender"),
    Insurance.TAKE: phrase("insurance"),
    Insurance.DECLINE: phrase("no insurance"),
}


def balance(say: Language, holdings: Holdings) -> str:
    if holdings.balance is None:
        text = say("You have no bankroll here yet. Your first bet opens one.")
    else:
        text = say(_held(Chips(holdings.balance), Chips(holdings.on_tables)))
        text += " " + say(holdings.refill.advice)
    if holdings.in_tournament is not None:
        there = plural(
            "In this tournament you have {count} chip.",
            "In this tournament you have {count} chips.",
            Chips(holdings.in_tournament),
        )
        text += "\n" + say(there)
    return f"{text}\n-# {say(PERSONAL)}" if holdings.personal else text


def _held(chips: Chips, in_play: Chips) -> Phrase:
    if not in_play.amount:
        return plural("You have **{count}** chip.", "You have **{count}** chips.", chips)
    return plural(
        "You have **{count}** chip, and {in_play} more in play.",
        "You have **{count}** chips, and {in_play} more in play.",
        chips,
        in_play=in_play,
    )


def daily(claim: Claim) -> Phrase:
    given = plural(
        "Here is {count} chip. You now have **{balance}**. The next come {when}.",
        "Here are {count} chips. You now have **{balance}**. The next come {when}.",
        Chips(claim.today.amount),
        balance=Chips(claim.balance),
        when=countdown(claim.tomorrow.opens_ms or 0),
    )
    streak = plural(
        "🔥 {count} day in a row. Tomorrow's daily is {amount}.",
        "🔥 {count} days in a row. Tomorrow's daily is {amount}.",
        claim.today.streak,
        amount=Chips(claim.tomorrow.amount),
    )
    return joined(given, streak) if claim.grows else given


def history(say: Language, plays: list[Play], page: int) -> str:
    title = say("**Your rounds** · page {page}", page=page)
    you = say("You")
    rounds = (f"**{n}.** {round_of(say, play, you)}" for n, play in enumerate(plays, 1))
    return "\n\n".join([title, *rounds])


def _held_cards(say: Language, hand: HandView) -> str:
    return f"{wording.cards(hand.cards)} {say(hand.score_in_words)}"


def round_of(say: Language, play: Play, player: str) -> str:
    kind = name_of(play.rules)
    if play.tournament:
        kind = phrase("{rules} tournament", rules=kind)
    lines = [
        f"{say.value(kind)} · {countdown(play.at_ms)}",
        say("Dealer {hand}", hand=_held_cards(say, play.dealer)),
    ]
    lines += [
        say(
            "{player} {hand} · bet {bet} · {outcome}",
            player=player,
            hand=_held_cards(say, hand),
            bet=Chips(hand.bet),
            outcome=wording.OUTCOMES[hand.outcome],
        )
        for hand in play.hands
        if hand.outcome
    ]
    if play.insurance_won:
        lines.append(say("Insurance {net}", net=Chips(play.insurance_won, signed=True)))
    moves = ", ".join(say(_made(decision)) for decision in play.decisions)
    parts = [
        say("Moves: {moves}", moves=moves) if moves else say("Moves: none"),
        f"**{say.chips(play.net, signed=True)}**",
        say(tournament_chips(play.balance))
        if play.tournament
        else say("bankroll {amount}", amount=Chips(play.balance)),
    ]
    return "\n".join([*lines, " · ".join(parts), f"-# `{play.id}`"])  # for `verify` and `review`


def _made(decision: Decision) -> Phrase:
    move = _MADE[decision.choice]
    return phrase("{move} (automatic)", move=move) if decision.automatic else move


def ranked(say: Language, row: Ranked, *, yours: bool = False, signed: bool = False) -> str:
    who = wording.name(row.name, row.user_id)
    who = say("{player} (you)", player=who) if yours else who
    return f"**#{say.value(row.place)}** {who} · {say.chips(row.amount, signed=signed)}"
