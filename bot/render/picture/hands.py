"""Sketch hands and rules from the game's public views, for a table and for practice alike."""

from bot.render import wording
from bot.render.picture.sketch import Colour, Hand, Stake, Tag
from bot.render.picture.sprites import GOLD, GREEN, INK, RED, SILVER
from bot.text.language import Language
from game import Outcome, Rules, explain
from game.cards.card import pack
from game.house_rules import summaries
from game.view import HandView, SeatView

_FILLS = {Outcome.BLACKJACK: GOLD, Outcome.WIN: GREEN, Outcome.PUSH: SILVER}


def printed_rules(say: Language, rules: Rules) -> tuple[str, str]:
    """Return what a win pays and what the dealer does on 17, in capitals."""
    payout, dealers_rule = say(explain.payout(rules)), say(summaries(rules)[0])
    if say.code == "tr":  # whose capital i keeps its dot
        payout, dealers_rule = payout.replace("i", "İ"), dealers_rule.replace("i", "İ")
    return payout.upper(), dealers_rule.upper()


def dealers_hand(say: Language, hand: HandView, *, face_down: bool) -> Hand:
    result = None
    if hand.total > 21:
        result = Tag((say("Dealer busts"),), RED)
    elif hand.blackjack:
        result = Tag((say("Dealer has blackjack"),), INK)
    has_turned = len(hand.cards) > 1
    return Hand(
        pack(hand.cards), _total(hand), result=result, face_down=face_down and not has_turned
    )


def players_hand(say: Language, hand: HandView, *, chips: bool) -> Hand:
    stake = result = None
    if hand.outcome:
        result = _result(say, hand.outcome, hand.winnings if chips else 0)
    elif chips:
        piles = (hand.bet // 2,) * 2 if hand.doubled else (hand.bet,)
        stake = Stake(piles, say.short_chips(hand.bet))
    return Hand(pack(hand.cards), _total(hand), hand.to_act, stake, result)


def net_result(say: Language, net: int) -> Tag:
    """Sum up a round in which insurance or a split has its own result."""
    amount = say.short_chips(net, signed=True)
    in_words = say("Net {amount}", amount=amount) if net else say("Broke even")
    return Tag((in_words, amount), _colour_of(net))


def returned(say: Language, seat: SeatView) -> Stake | None:
    """Pile up what a hand gave back: its bet if it won or pushed, and beside that its winnings."""
    hand = seat.hands[0]
    if hand.winnings < 0 or seat.insurance:
        return None
    piles = (hand.bet, hand.winnings) if hand.winnings else (hand.bet,)
    return Stake(piles, say.short_chips(sum(piles)))


def _total(hand: HandView) -> Tag:
    wordings: tuple[str, ...] = (str(hand.total),)
    if hand.to_act and hand.soft and hand.total < 21:
        wordings = (f"{hand.total - 10}/{hand.total}", *wordings)
    return Tag(wordings, RED if hand.total > 21 else GOLD if hand.to_act or hand.blackjack else INK)


def _result(say: Language, outcome: Outcome, winnings: int) -> Tag:
    wordings = [say(wording.OUTCOMES[outcome])]
    if outcome is Outcome.BLACKJACK:
        wordings.insert(0, say("Blackjack"))
    if winnings:
        amount = say.short_chips(winnings, signed=True)
        beside = say.short_chips(-winnings) if outcome is Outcome.LOSE else amount  # not "Lose -5"
        wordings = [*(f"{word} {beside}" for word in wordings), amount]
    return Tag(tuple(wordings), _FILLS.get(outcome, RED))


def _colour_of(net: int) -> Colour:
    return RED if net < 0 else GREEN if net else SILVER
