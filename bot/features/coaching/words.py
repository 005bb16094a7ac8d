"""Hints and reviews, in words that a beginner follows."""

from bot.casino.economy.records import Play
from bot.casino.table.decisions import Decision
from bot.casino.table.play import Question
from bot.render import wording
from bot.text.language import Language
from game import Hand
from game.cards.card import ALL_CARDS, unpack
from game.explain import LABELS, meaning
from game.strategy.coach import TOO_CLOSE, Advice
from game.view import Position
from game.words import Chips, Phrase, phrase


def _against(position: Position) -> Phrase:
    hand = Hand(ALL_CARDS[value - 1] for value in position.hand)
    total = phrase("soft {total}", total=hand.total) if hand.is_soft else hand.total
    if position.upcard == 1:
        return phrase("{total} against the dealer's ace", total=total)
    return phrase("{total} against the dealer's {upcard}", total=total, upcard=position.upcard)


def _worth(say: Language, advice: Advice, choice: str, bet: int) -> str:
    value = advice.values[choice]
    values = {"move": LABELS[choice], "amount": wording.chips(round(abs(value) * bet))}
    if not round(value * bet):
        worth = say("{move} breaks even", **values)
    elif value > 0:
        worth = say("{move} wins {amount}", **values)
    else:
        worth = say("{move} loses {amount}", **values)
    if choice != advice.best and advice.cost(choice) < TOO_CLOSE:
        return say("{worth}, which is too close to matter", worth=worth)
    return worth


def hint(say: Language, asked: Question, advice: Advice, book: str | None) -> str:
    position, best = asked.position, advice.best
    move = {"move": LABELS[best], "meaning": meaning(best, asked.rules)}
    lines = [say("**Best move: {move}** ({meaning}).", **move)]
    if book and book != best:
        lines.append(
            say(
                "Basic strategy says {move}, but the cards left in this shoe overrule it.",
                move=LABELS[book],
            )
        )
    if position.moves:
        lines.append(
            say(
                "With {position}, this is how your bet of {bet} does on average:",
                position=_against(position),
                bet=Chips(asked.bet),
            )
        )
    else:
        lines.append(
            say("Insurance is a side bet, apart from your hand. This is how it does on average:")
        )
    lines += [f"- {_worth(say, advice, choice, asked.bet)}" for choice in advice.values]
    if advice.values[best] < 0:
        lines.append(say("Every choice loses in the long run here, so the best one loses least."))
    basis = say(
        "Worked out from the cards that nobody has seen yet, the coach included: {unseen} of them.",
        unseen=sum(position.unseen),
    )
    return "\n".join([*lines, f"-# {basis}"])


def review(say: Language, play: Play, advice: list[Advice], in_mid_hand: bool) -> str:
    net, made = Chips(play.net, signed=True), list(zip(play.decisions, advice, strict=True))
    lines = [say("**Round** `{id}` came to {net}.", id=play.id, net=net)]
    if in_mid_hand:
        lines.insert(0, say("Your current round isn't over, so this is the one before it."))
    lines += [
        f"- {_chosen(say, each)} {_verdict(say, each, told, play.bet)}" for each, told in made
    ]
    costs = [told.cost(each.choice) for each, told in made]
    if total := sum(_in_chips(cost, play.bet) for cost in costs if cost >= TOO_CLOSE):
        lines.append(
            say(
                "On average, the best moves would have been worth {amount} more.",
                amount=wording.chips(total),
            )
        )
    if all(each.automatic for each in play.decisions):
        lines.append(say("You made no decision in it."))
    elif not total and not any(each.automatic for each in play.decisions):
        lines.append(say("Perfect play. The rest was luck."))
    return "\n".join(lines)


def _in_chips(cost: float, bet: int) -> int:
    return max(round(cost * bet), 1)


def _chosen(say: Language, decision: Decision) -> str:
    values = {
        "cards": wording.cards(unpack(decision.cards)),
        "position": _against(decision.position),
        "move": LABELS[decision.choice],
    }
    if decision.automatic:
        return say("{cards}, {position}: you were given **{move}**.", **values)
    return say("{cards}, {position}: you chose **{move}**.", **values)


def _verdict(say: Language, decision: Decision, advice: Advice, bet: int) -> str:
    cost, best = advice.cost(decision.choice), LABELS[advice.best]
    if decision.choice == advice.best:
        return say("That was the best move.")
    if cost < TOO_CLOSE:
        return say("**{move}** was best, but it is too close to matter.", move=best)
    return say(
        "**{move}** was best, by {amount} on average.",
        move=best,
        amount=wording.chips(_in_chips(cost, bet)),
    )
