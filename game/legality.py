"""The checks behind both the enabled buttons and the refusals."""

from functools import cache

from game.cards.hand import Hand
from game.errors import BetError
from game.money import CHIP, format_chips
from game.player import Player
from game.rules import PRESETS, DoubleOn, Move, Rules, name_of
from game.words import Chips, Phrase, phrase, plural

_FIRST_TWO_CARDS = {
    Move.DOUBLE: phrase("You can double only on your first two cards."),
    Move.SPLIT: phrase("You can split only on your first two cards."),
    Move.SURRENDER: phrase("You can surrender only on your first two cards."),
}
_LOWEST_DOUBLE = {DoubleOn.NINE_TO_ELEVEN: 9, DoubleOn.TEN_OR_ELEVEN: 10}


def too_poor(money: int, rules: Rules) -> Phrase:
    return plural(
        "You have {count} chip, and the minimum bet is {least}.",
        "You have {count} chips, and the minimum bet is {least}.",
        Chips(money),
        least=Chips(rules.min_bet),
    )


def objection_to_bet(amount: int, money: int, rules: Rules) -> Phrase | None:
    """Say why someone with `money` cannot bet `amount`, if they cannot."""
    if not isinstance(amount, int) or amount % CHIP:
        # Only a program can get here: a typed amount is already whole.
        return phrase("Bets are whole chips. Amounts are in hundredths, so multiply chips by CHIP.")
    if money < rules.min_bet:
        return too_poor(money, rules)
    if amount < rules.min_bet:
        return phrase("The minimum bet is {least}.", least=Chips(rules.min_bet))
    if rules.max_bet is not None and amount > rules.max_bet:
        return phrase(
            "The maximum bet is {most}. Type `max` to bet that.", most=Chips(rules.max_bet)
        )
    if amount > money:
        return plural(
            "You have {count} chip, so you can't bet {bet}. Type `all` to bet everything.",
            "You have {count} chips, so you can't bet {bet}. Type `all` to bet everything.",
            Chips(money),
            bet=Chips(amount),
        )
    return None


def check_bet(amount: int, money: int, rules: Rules) -> None:
    """Refuse a bet, with a note for the programmer if it looks to be in the wrong unit."""
    if not (objection := objection_to_bet(amount, money, rules)):
        return
    error = BetError(objection)
    if not isinstance(amount, int) or amount % CHIP:
        raise error
    # A player may simply be short, so the message itself stays fit to show them.
    for name, given, meant in (
        ("money", money, (amount, money * CHIP)),
        ("the bet", amount, (amount * CHIP, money)),
    ):
        if isinstance(given, int) and not objection_to_bet(*meant, rules):
            error.add_note(
                f"Amounts are in hundredths of a chip, so {name} of {given} is "
                f"{format_chips(given)} in chips. If chips were meant, multiply by CHIP."
            )
    raise error


def stops_at_21(hand: Hand, rules: Rules) -> bool:
    """Whether this hand of 21 stays without being asked."""
    return rules.stay_on_21 or (rules.blackjacks and hand.is_natural)


def may_double_on(total: int, rules: Rules) -> bool:
    """A soft hand totals 12 or more, so a limit rules it out."""
    return rules.double_on is DoubleOn.ANY or _LOWEST_DOUBLE[rules.double_on] <= total <= 11


def offered_moves(rules: Rules) -> tuple[Move, ...]:
    """Return the moves that these rules know of at all."""
    return _offered(rules.double, rules.max_hands > 1, rules.surrender)


@cache
def _offered(double: bool, split: bool, surrender: bool) -> tuple[Move, ...]:
    extras = {Move.DOUBLE: double, Move.SPLIT: split, Move.SURRENDER: surrender}
    return tuple(move for move in Move if extras.get(move, True))


def objection_to_move(move: Move, player: Player, rules: Rules) -> Phrase | None:
    """Say why the player whose turn it is cannot make this move, if they cannot."""
    if move in (Move.HIT, Move.STAY):
        return None
    hand = player.hand
    if move not in offered_moves(rules):
        if move is Move.SURRENDER and PRESETS.get(rules.name, rules).surrender:
            return phrase("This table has no surrender.")
        return {
            Move.DOUBLE: phrase("{rules} rules have no double.", rules=name_of(rules)),
            Move.SPLIT: phrase("{rules} rules have no split.", rules=name_of(rules)),
            Move.SURRENDER: phrase("{rules} rules have no surrender.", rules=name_of(rules)),
        }[move]
    if len(hand.cards) != 2:
        return _FIRST_TWO_CARDS[move]
    if move is Move.SURRENDER:
        return phrase("You can't surrender after a split.") if hand.from_split else None
    if move is Move.DOUBLE and hand.from_split and not rules.double_after_split:
        return phrase("You can't double after a split at this table.")
    if move is Move.DOUBLE and not may_double_on(hand.total, rules):
        return phrase(
            "You can double only on a total of {least} to 11 at this table.",
            least=_LOWEST_DOUBLE[rules.double_on],
        )
    if move is Move.SPLIT and not hand.is_pair:
        return phrase("You can split only two cards of the same value.")
    if move is Move.SPLIT and len(player.hands) >= rules.max_hands:
        return phrase("You can't split into more than {most} hands.", most=rules.max_hands)
    return (
        _too_dear(move, Chips(hand.bet), Chips(player.money)) if player.money < hand.bet else None
    )


def _too_dear(move: Move, cost: Chips, money: Chips) -> Phrase:
    if move is Move.DOUBLE:
        return plural(
            "To double takes another {count} chip, and you have {money}.",
            "To double takes another {count} chips, and you have {money}.",
            cost,
            money=money,
        )
    return plural(
        "To split takes another {count} chip, and you have {money}.",
        "To split takes another {count} chips, and you have {money}.",
        cost,
        money=money,
    )


def legal_moves(player: Player, rules: Rules) -> tuple[Move, ...]:
    return tuple(
        move for move in offered_moves(rules) if objection_to_move(move, player, rules) is None
    )
