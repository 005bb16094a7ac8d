"""A table's buttons: those that apply now, in two rows.

The moves are always in the upper row and the stakes in the lower, so that a second tap lands on
something harmless when the one gives way to the other.
"""

from collections.abc import Sequence
from unicodedata import east_asian_width

from bot.casino.table.modes.mode import Buttons
from bot.casino.table.scene import Scene
from bot.ids import Action, Offer
from bot.text.language import Language
from game import Move, Phase
from game.explain import LABELS
from game.legality import offered_moves
from game.rules import Insurance
from game.words import phrase

# How much of a row fits on one line of a phone, in letters. A button's padding counts as four.
_LINE, _PADDING = 34, 4
_AMOUNTS = Action.CHIPS, Action.SOLO_AGAIN


def table_rows(say: Language, table_id: int, scene: Scene) -> Buttons:
    more = Offer(phrase("More"), Action.MORE, (table_id,))
    if scene.dealer_is_drawing:
        # A private message cannot be edited after a restart, but a tap can always finish it.
        return [Offer(phrase("Show the result"), Action.RESULT, (table_id,))], [more]
    if not scene.game.phase.in_round:
        return [_on_one_line(say, row) for row in scene.buttons if row]
    decision, others = (table_id, scene.game.decision), [more]
    if scene.options.hints:
        others.insert(0, Offer(phrase("Hint"), Action.HINT, decision))
    if scene.can_join:
        others.append(Offer(phrase("Join"), Action.JOIN, (table_id,)))
    return _choices(scene, decision), others


def _choices(scene: Scene, decision: tuple[int, int]) -> list[Offer]:
    game = scene.game
    if game.phase is Phase.INSURANCE:
        return [
            Offer(LABELS[Insurance.TAKE], Action.INSURE, decision, "primary"),
            Offer(LABELS[Insurance.DECLINE], Action.DECLINE, decision, "primary"),
        ]
    # Where several play at once, one player's move must not shift the buttons under another.
    together = game.rules.together and len(game.seats) > 1
    shown = offered_moves(game.rules) if together else {Move.HIT, *game.legal_moves}
    return [
        Offer(
            LABELS[move],
            Action(move),
            decision,
            "success" if move is Move.HIT else "danger" if move is Move.STAY else "primary",
            enabled=move in game.legal_moves,
        )
        for move in sorted(Move, key=lambda move: move is not Move.HIT)
        if move in shown
    ]


def _on_one_line(say: Language, row: Sequence[Offer]) -> list[Offer]:
    """Drop the largest amounts from a row that would wrap, and so put a stake under a move."""
    kept = list(row)
    amounts = [each for each in kept if each.action in _AMOUNTS and each.style == "primary"]
    while len(amounts) > 1 and sum(_width(say(each.label)) for each in kept) > _LINE:
        kept.remove(amounts.pop())
    return kept


def _width(label: str) -> int:
    return _PADDING + sum(2 if east_asian_width(letter) == "W" else 1 for letter in label)
