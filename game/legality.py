"""The checks behind both the enabled buttons and the refusals."""

from game.money import CHIP, format_chips
from game.player import Player
from game.rules import Move, Rules


def objection_to_bet(amount: int, money: int, rules: Rules) -> str | None:
    """Say why someone with `money` cannot bet `amount`, if they cannot."""
    if not isinstance(amount, int) or amount % CHIP:
        return "Bets are whole chips."
    if money < rules.min_bet:
        return (
            f"You have {format_chips(money)} chips, "
            f"and the minimum bet is {format_chips(rules.min_bet)}."
        )
    if amount < rules.min_bet:
        return f"The minimum bet is {format_chips(rules.min_bet)}."
    if rules.max_bet is not None and amount > rules.max_bet:
        return f"The maximum bet is {format_chips(rules.max_bet)}. Type `max` to bet that."
    if amount > money:
        return (
            f"You have {format_chips(money)} chips, so you can't bet {format_chips(amount)}. "
            "Type `all` to bet everything."
        )
    return None


def offered_moves(rules: Rules) -> tuple[Move, ...]:
    """Return the moves that these rules know of at all."""
    extras = {
        Move.DOUBLE: rules.double,
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
    }
    return tuple(move for move in Move if extras.get(move, True))


def objection_to_move(move: Move, player: Player, rules: Rules) -> str | None:
    """Say why the player whose turn it is cannot make this move, if they cannot."""
    if move in (Move.HIT, Move.STAY):
        return None
    hand = player.hand
    if move not in offered_moves(rules):
        return f"{rules.name} rules have no {move}."
    if len(hand.cards) != 2:
        return f"You can {move} only on your first two cards."
    if move is Move.SURRENDER:
        return "You can't surrender after a split." if hand.from_split else None
    if move is Move.SPLIT and not hand.is_pair:
        return "You can split only two cards of the same value."
    if move is Move.SPLIT and len(player.hands) >= rules.max_hands:
        return f"You can't split into more than {rules.max_hands} hands."
    if player.money < hand.bet:
        return (
            f"To {move} takes another {format_chips(hand.bet)} chips, "
            f"and you have {format_chips(player.money)}."
        )
    return None


def legal_moves(player: Player, rules: Rules) -> tuple[Move, ...]:
    return tuple(
        move for move in offered_moves(rules) if objection_to_move(move, player, rules) is None
    )
