"""A table's buttons. Each keeps its row and place in every phase, and is greyed when of no use.

The order of the rows matters too. A ping beneath the table is deleted as its player acts, which
slides the table down under their finger, so nothing above a move may stake chips.
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.casino.table.scene import Scene
from bot.ids import Action
from bot.render.layout import Part, button
from bot.text.language import Language
from game import CHIP, Move, Phase
from game.explain import LABELS
from game.legality import offered_moves
from game.rules import Insurance

_BLUE, _GREEN = ButtonStyle.primary, ButtonStyle.success
_MOVE_STYLES = {Move.HIT: _GREEN, Move.STAY: ButtonStyle.danger}


def table_rows(say: Language, table_id: int, scene: Scene) -> Iterator[list[Part]]:
    game = scene.game
    decision, insuring = (table_id, game.decision), game.phase is Phase.INSURANCE
    if game.rules.insurance:
        take, decline = (say(LABELS[answer]) for answer in Insurance)
        yield [
            button(take, Action.INSURE, *decision, style=_BLUE, enabled=insuring),
            button(decline, Action.DECLINE, *decision, style=_BLUE, enabled=insuring),
        ]
    yield [
        button(
            say(LABELS[move]),
            Action(move),
            *decision,
            style=_MOVE_STYLES.get(move, _BLUE),
            enabled=move in game.legal_moves,
        )
        for move in sorted(offered_moves(game.rules), key=lambda move: move is not Move.HIT)
    ]

    yield from (_solo_rows if scene.solo else _shared_rows)(say, table_id, scene)


def _hint(say: Language, table_id: int, scene: Scene) -> list[Part]:
    game = scene.game
    hint = button(say("Hint"), Action.HINT, table_id, game.decision, enabled=game.phase.in_round)
    return [hint] * scene.options.hints


def _solo_rows(say: Language, table_id: int, scene: Scene) -> Iterator[list[Part]]:
    over, bet = not scene.game.phase.in_round, scene.again
    scope = table_id, scene.game.rounds_dealt + 1, bet // CHIP
    yield [
        button(say("Again"), Action.SOLO_AGAIN, *scope, style=_GREEN, enabled=bool(bet)),
        button(say("Bet…"), Action.SOLO, style=_BLUE, enabled=over),
        *_hint(say, table_id, scene),
        button(say("More"), Action.MORE, table_id),
    ]


def _shared_rows(say: Language, table_id: int, scene: Scene) -> Iterator[list[Part]]:
    game = scene.game
    number, betting = (table_id, game.rounds_dealt + 1), not game.phase.in_round
    yield [
        button(say.value(chips), Action.CHIPS, *number, chips, style=_BLUE, enabled=betting)
        for chips in scene.quick_bets
    ]
    yield [
        button(say("Bet…"), Action.ASK, *number, style=_BLUE, enabled=betting),
        button(
            say("Same bet"), Action.SAME, *number, style=_BLUE, enabled=betting and scene.can_repeat
        ),
        button(say("Deal"), Action.DEAL, *number, style=_GREEN, enabled=scene.can_deal),
    ]

    last = _hint(say, table_id, scene)
    if not scene.rounds:
        last.append(button(say("Join"), Action.JOIN, table_id, enabled=scene.can_join))
    anyone_seated = any(not seat.leaving for seat in game.seats)
    last.append(
        button(
            say("Leave"),
            Action.LEAVE,
            table_id,
            enabled=anyone_seated or (not game.rounds_dealt and bool(scene.rounds)),
        )
    )
    yield [*last, button(say("More"), Action.MORE, table_id)]
