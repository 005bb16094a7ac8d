"""Hints and reviews, in words that a beginner follows."""

from bot.casino.economy.records import Play
from bot.casino.table.decisions import Decision
from bot.render import words
from bot.text.language import Language
from game import CHIP, Hand
from game.cards.card import ALL_CARDS, unpack
from game.explain import LABELS, MEANINGS
from game.strategy.coach import Advice
from game.view import Position
from game.words import Chips, Phrase, phrase


def _against(position: Position) -> Phrase:
    hand = Hand(ALL_CARDS[value - 1] for value in position.hand)
    total = phrase("soft {total}", total=hand.total) if hand.is_soft else hand.total
    if position.upcard == 1:
        return phrase("{total} against the dealer's ace", total=total)
    return phrase("{total} against the dealer's {upcard}", total=total, upcard=position.upcard)


def _worth(say: Language, choice: str, chips: float) -> str:
    move, amount = LABELS[choice], say.decimal(abs(chips), 2 if abs(chips) < 10 else 1)
    if abs(chips) < 0.005:
        return say("{move} breaks even", move=move)
    if chips > 0:
        return say("{move} wins {amount}", move=move, amount=amount)
    return say("{move} loses {amount}", move=move, amount=amount)


def hint(say: Language, position: Position, advice: Advice, bet: int) -> str:
    best = advice.best
    lines = [say("**Best move: {move}** ({meaning}).", move=LABELS[best], meaning=MEANINGS[best])]
    if position.moves:
        lines.append(
            say(
                "With {position}, this is how your bet of {bet} does on average:",
                position=_against(position),
                bet=Chips(bet),
            )
        )
    else:
        lines.append(
            say("Insurance is a side bet, apart from your hand. This is how it does on average:")
        )
    lines += [f"- {_worth(say, each, value * bet / CHIP)}" for each, value in advice.values.items()]
    if advice.values[best] < 0:
        lines.append(say("Every choice loses in the long run here, so the best one loses least."))
    basis = say(
        "Worked out from the cards that nobody has seen yet: {unseen} of them. "
        "The coach can't see the dealer's hidden card either.",
        unseen=sum(position.unseen),
    )
    return "\n".join([*lines, f"-# {basis}"])


def review(say: Language, play: Play, advice: list[Advice]) -> str:
    net = Chips(play.net, signed=True)
    lines = [say("**Your last round** `{id}` came to {net}.", id=play.id, net=net)]
    total = 0.0
    for decision, advised in zip(play.decisions, advice, strict=True):
        cost = (advised.values[advised.best] - advised.values[decision.choice]) * play.bet / CHIP
        total += cost
        lines.append(f"- {_chosen(say, decision)} {_verdict(say, advised, cost)}")
    if not play.decisions:
        lines.append(say("You made no decision in it."))
    elif total > 1e-9:
        lines.append(
            say(
                "On average, the best moves would have been worth {amount} chips more.",
                amount=say.decimal(total, 2),
            )
        )
    else:
        lines.append(say("Perfect play. The rest was luck."))
    return "\n".join(lines)


def _chosen(say: Language, decision: Decision) -> str:
    values = {
        "cards": words.cards(unpack(decision.cards)),
        "position": _against(decision.position),
        "move": LABELS[decision.choice],
    }
    if decision.automatic:
        return say("{cards}, {position}: you were given **{move}**.", **values)
    return say("{cards}, {position}: you chose **{move}**.", **values)


def _verdict(say: Language, advice: Advice, cost: float) -> str:
    if cost <= 1e-9:
        return say("That was the best move.")
    return say(
        "**{move}** was best; the difference cost {amount} chips.",
        move=LABELS[advice.best],
        amount=say.decimal(cost, 2),
    )
