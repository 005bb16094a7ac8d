"""Hints and reviews, in words that a beginner follows."""

from typing import NamedTuple

from bot.casino.economy.records import Play
from bot.casino.markup import countdown
from bot.casino.table.decisions import Decision
from bot.casino.table.play import Question
from bot.render import wording
from bot.text.language import Language
from game import Hand
from game.cards.card import ALL_CARDS, unpack
from game.explain import LABELS, meaning
from game.strategy.coach import TOO_CLOSE, Advice
from game.view import Position
from game.words import Chips, Phrase, phrase, plural


class Marked(NamedTuple):
    """A decision, beside what was best for its shoe and what the chart says."""

    decision: Decision
    advice: Advice
    book: str | None  # None if the coach was too busy to work the chart out

    @property
    def is_by_the_book(self) -> bool:
        return self.decision.choice == self.book or bool(self.decision.by_the_book)

    @property
    def cost(self) -> float:
        """What it gave up, per unit bet. Following the chart is never a mistake."""
        cost = self.advice.cost(self.decision.choice)
        return 0 if self.is_by_the_book or cost < TOO_CLOSE else cost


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
    notes = [say("The coach sees only the cards that you have seen.")]
    if advice.values[best] < 0:
        notes.insert(
            0, say("Every choice loses in the long run here, so the best one loses least.")
        )
    return "\n".join([*lines, "-# " + " ".join(notes)])


def review(say: Language, play: Play, marked: list[Marked], in_mid_hand: bool) -> str:
    lines = [f"{say(_judgement(marked))} {say(_result(play))}"]
    if in_mid_hand:
        lines.append("-# " + say("Your current round isn't over, so this is the one before it."))
    lines += [f"- {_chosen(say, each.decision)} {_verdict(say, each, play.bet)}" for each in marked]
    if total := sum(_in_chips(each.cost, play.bet) for each in marked if each.cost):
        lines.append(
            say(
                "On average, the best moves would have been worth {amount} more.",
                amount=wording.chips(total),
            )
        )
    return "\n".join(lines)


def _judgement(marked: list[Marked]) -> Phrase:
    own = [each for each in marked if not each.decision.automatic]
    if not own:
        return phrase("**You made no decision in this round.**")
    if mistakes := sum(bool(each.cost) for each in own):
        return plural("**You made {count} mistake.**", "**You made {count} mistakes.**", mistakes)
    if len(own) < len(marked):
        return phrase("**Your own moves were right.**")
    return phrase("**Perfect play.** The rest was luck.")


def _result(play: Play) -> Phrase:
    values = {"amount": wording.chips(abs(play.net)), "when": countdown(play.at_ms)}
    if play.net > 0:
        return phrase("You won {amount} {when}.", **values)
    if play.net < 0:
        return phrase("You lost {amount} {when}.", **values)
    return phrase("You broke even {when}.", **values)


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


def _verdict(say: Language, marked: Marked, bet: int) -> str:
    choice, advice = marked.decision.choice, marked.advice
    cost, best = advice.cost(choice), LABELS[advice.best]
    if choice == advice.best:
        return say("That was the best move.")
    if cost < TOO_CLOSE:
        return say("**{move}** was best, but it is too close to matter.", move=best)
    if marked.is_by_the_book:
        return say(
            "That is basic strategy, so it is no mistake. The cards left in this shoe overruled "
            "the chart, in favour of **{move}**.",
            move=best,
        )
    return say(
        "**{move}** was best, by {amount} on average.",
        move=best,
        amount=wording.chips(_in_chips(cost, bet)),
    )
