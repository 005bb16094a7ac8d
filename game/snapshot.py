"""A game as flat, versioned, JSON-ready data. It holds the secrets, so it is never shown.

Money that is not on the table is left out: it belongs to the player, who may spend it elsewhere.
"""

from dataclasses import fields
from typing import Any

from game.blackjack import Blackjack
from game.cards.card import pack, unpack
from game.cards.containers import CONTAINERS
from game.cards.hand import Hand, Outcome
from game.cards.shoe import Shoe
from game.errors import SnapshotError
from game.player import Player
from game.rules import Rules
from game.view import Phase

VERSION = 1
Data = dict[str, Any]
_RULES = [field.name for field in fields(Rules)]
_CONTAINER_NAMES = {container: name for name, container in CONTAINERS.items()}


def container_name(game: Blackjack) -> str:
    return _CONTAINER_NAMES[game.dealer._container]


def dump(game: Blackjack) -> Data:
    dealer = game.dealer
    return {
        "version": VERSION,
        "rules": dump_rules(game.rules),
        "container": container_name(game),
        "secret": dealer._secret.hex(),
        "shuffles": dealer.shuffles,
        "shuffle_due": dealer.shuffle_due,
        "mixed_in": dealer._mixed_in,
        "shoe": _dump_shoe(dealer.shoe),
        "dealer": pack(dealer.hand.cards),
        "players": [_dump_player(player) for player in game.players],
        "phase": game.phase,
        "rounds_dealt": game.rounds_dealt,
        "decision": game.decision,
        "turn": game.turn.id if game.turn else None,
    }


def load(data: Data) -> Blackjack:
    """Rebuild a game. Every player has no money until the caller says otherwise."""
    try:
        if data["version"] != VERSION:
            raise SnapshotError(f"This release cannot read snapshot version {data['version']}.")
        game = _load_game(data)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise SnapshotError(f"The snapshot is damaged: {error!r}") from error
    dealt = len(game.dealer.hand.cards) >= 2 and bool(game._dealt_in)
    if dealt == (game.phase is Phase.BETTING) or bool(game.turn) != (game.phase is Phase.PLAYING):
        raise SnapshotError("The snapshot is damaged: its phase does not fit its cards.")
    return game


def _load_game(data: Data) -> Blackjack:
    container = CONTAINERS[data["container"]]
    game = Blackjack(
        Rules(**data["rules"]),
        container,
        seed=bytes.fromhex(data["secret"]),
        shoe=_load_shoe(data["shoe"], Shoe(unpack(data["shoe"]["cards"]), container())),
    )
    dealer = game.dealer
    dealer.shuffles, dealer.shuffle_due = int(data["shuffles"]), bool(data["shuffle_due"])
    dealer._mixed_in = data["mixed_in"]
    dealer.hands = [Hand(unpack(data["dealer"]))] if data["dealer"] else []
    game._players = {player.id: player for player in map(_load_player, data["players"])}
    game._dealt_in = [player for player in game.players if player.hands]
    game.phase = Phase(data["phase"])
    game.rounds_dealt, game.decision = int(data["rounds_dealt"]), int(data["decision"])
    game.turn = None if data["turn"] is None else game._players[data["turn"]]
    return game


def dump_rules(rules: Rules) -> Data:
    return {name: getattr(rules, name) for name in _RULES}


def _dump_shoe(shoe: Shoe) -> Data:
    return {
        "cards": pack(shoe),
        "key": shoe._key.hex(),
        "cut": shoe._cut,
        "size": shoe._size,
        "dealt": pack(shoe._dealt),
        "round_ends": list(shoe._round_ends),
        "recycled": shoe._recycled,
        "refills": shoe._refills,
    }


def _load_shoe(data: Data, shoe: Shoe) -> Shoe:
    shoe._key, shoe._cut = bytes.fromhex(data["key"]), int(data["cut"])
    shoe._size, shoe._dealt = int(data["size"]), unpack(data["dealt"])
    shoe._round_ends = list(data["round_ends"])
    shoe._recycled, shoe._refills = int(data["recycled"]), int(data["refills"])
    return shoe


def _dump_player(player: Player) -> Data:
    return {
        "id": player.id,
        "leaving": player.leaving,
        "bet": player.bet,
        "bet_id": player._bet_id,
        "lucky_word": player._lucky_word,
        "insurance": player.insurance,
        "stake": player.stake,
        "net": player.net,
        "withheld": player.withheld,
        "hands": [dump_hand(hand) for hand in player.hands],
    }


def _load_player(data: Data) -> Player:
    player = Player(int(data["id"]))
    player.leaving, player.bet, player.stake = data["leaving"], int(data["bet"]), int(data["stake"])
    player._bet_id, player._lucky_word = data["bet_id"], data["lucky_word"]
    player.insurance, player.net, player.withheld = data["insurance"], data["net"], data["withheld"]
    player.hands = [load_hand(hand) for hand in data["hands"]]
    return player


def dump_hand(hand: Hand) -> Data:
    return {
        "cards": pack(hand.cards),
        "bet": hand.bet,
        "from_split": hand.from_split,
        "doubled": hand.doubled,
        "done": hand.done,
        "outcome": hand.outcome,
        "winnings": hand.winnings,
    }


def load_hand(data: Data) -> Hand:
    hand = Hand(unpack(data["cards"]), int(data["bet"]), data["from_split"])
    hand.doubled, hand.done, hand.winnings = data["doubled"], data["done"], int(data["winnings"])
    hand.outcome = Outcome(data["outcome"]) if data["outcome"] else None
    return hand
