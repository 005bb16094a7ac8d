"""Hints and reviews, in words that a beginner follows."""

from bot.casino.economy.records import Play
from bot.render import words
from game import CHIP, Hand
from game.cards.card import ALL_CARDS, unpack
from game.money import format_chips
from game.strategy.coach import MEANINGS, Advice, in_chips
from game.view import Position


def _against(position: Position) -> str:
    hand = Hand(ALL_CARDS[value - 1] for value in position.hand)
    upcard = "ace" if position.upcard == 1 else position.upcard
    return f"{'soft ' * hand.is_soft}{hand.total} against the dealer's {upcard}"


def hint(position: Position, advice: Advice, bet: int) -> str:
    if position.moves:
        intro = f"With {_against(position)}, this is how your bet of {format_chips(bet)} does"
    else:
        intro = "Insurance is a side bet, apart from your hand. This is how it does"
    lines = [
        f"**Best move: {advice.best.capitalize()}** ({MEANINGS[advice.best]}).",
        f"{intro} on average:",
    ]
    lines += [
        f"- {choice.capitalize()} {in_chips(value, bet)}" for choice, value in advice.values.items()
    ]
    if advice.values[advice.best] < 0:
        lines.append("Every choice loses in the long run here, so the best one loses least.")
    lines.append(
        f"-# Worked out from the {sum(position.unseen)} cards that nobody has seen yet. "
        "The coach can't see the dealer's hidden card either."
    )
    return "\n".join(lines)


def review(play: Play, advice: list[Advice]) -> str:
    lines = [f"**Your last round** `{play.id}` came to {format_chips(play.net, signed=True)}."]
    total = 0.0
    for decision, advised in zip(play.decisions, advice, strict=True):
        cost = (advised.values[advised.best] - advised.values[decision.choice]) * play.bet / CHIP
        total += cost
        who = "you were given" if decision.automatic else "you chose"
        verdict = (
            f"**{advised.best.capitalize()}** was best; the difference cost {cost:,.2f} chips."
        )
        lines.append(
            f"- {words.cards(unpack(decision.cards))}, {_against(decision.position)}: "
            f"{who} **{decision.choice.capitalize()}**. "
            + (verdict if cost > 1e-9 else "That was the best move.")
        )
    if not play.decisions:
        lines.append("You made no decision in it.")
    elif total > 1e-9:
        lines.append(f"On average, the best moves would have been worth {total:,.2f} chips more.")
    else:
        lines.append("Perfect play. The rest was luck.")
    return "\n".join(lines)
