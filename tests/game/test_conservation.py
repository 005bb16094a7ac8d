"""No sequence of actions makes a card or a chip appear or vanish, or confuses a snapshot."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from game import (
    CHIP,
    CLASSIC,
    EUROPEAN,
    VEGAS,
    ArrayCardContainer,
    Blackjack,
    BlackjackError,
    Deck,
    ListCardContainer,
    Move,
    Phase,
    snapshot,
)

OPENING = 300 * CHIP
TOGETHER = replace(VEGAS, together=True)
STINGY = replace(VEGAS, hole_card=False, blackjack_pays="6:5", double_after_split=False)
SEATS = range(1, 8)


def fair_result(hand, dealer, rules):
    """The rules again, written apart from the engine's."""
    natural, theirs = (rules.blackjacks and each.is_natural for each in (hand, dealer))
    if hand.outcome == "surrender" and not theirs:
        return -hand.bet // 2
    if natural or theirs:
        won = hand.bet * 6 // 5 if rules.blackjack_pays == "6:5" else hand.bet * 3 // 2
        return 0 if natural and theirs else won if natural else -hand.bet
    if hand.total > 21 or hand.total < dealer.total <= 21:
        return -hand.bet
    return 0 if hand.total == dealer.total else hand.bet


class Casino(RuleBasedStateMachine):
    def __init__(self, container, seen):
        super().__init__()
        self.container, self.seen = container, seen
        self.wallets = dict.fromkeys(SEATS, OPENING)
        self.house = self.settled = 0

    @initialize(
        preset=st.sampled_from([VEGAS, TOGETHER, CLASSIC, EUROPEAN, STINGY]),
        seed=st.integers(0, 2**32),
    )
    def open_table(self, preset, seed):
        self.game = Blackjack(replace(preset, decks=1), self.container, seed=seed.to_bytes(32))
        self.whim = random.Random(seed)

    def attempt(self, action, *args):
        before, players = snapshot.dump(self.game), self.game.players
        try:
            action(*args)
        except BlackjackError:
            assert snapshot.dump(self.game) == before
            return False
        self.wallets |= {player.id: player.money for player in [*players, *self.game.players]}
        self.keep_the_houses_books()
        if proof := self.game.dealer.take_proof():
            self.seen["refill"] += proof.verify()
        return True

    def keep_the_houses_books(self):
        game, dealer = self.game, self.game.dealer.hand
        if game.phase is Phase.FINISHED and game.rounds_dealt > self.settled:
            self.settled = game.rounds_dealt
            for player in game.players:
                self.house -= sum(fair_result(hand, dealer, game.rules) for hand in player.hands)
                self.house -= player.insurance * (2 if dealer.is_natural else -1)

    @rule(seat=st.sampled_from(SEATS))
    def leave(self, seat):
        self.attempt(self.game.leave, seat)

    @rule(seat=st.sampled_from(SEATS), amount=st.integers(-1, 400))
    def bet(self, seat, amount):
        self.attempt(self.game.join, seat, self.wallets[seat])
        self.attempt(self.game.bet, seat, amount * CHIP)

    @rule(amount=st.integers(1, 25))
    def deal_everyone_in(self, amount):
        for seat in SEATS:
            self.bet(seat, amount)
        self.attempt(self.game.deal)

    @rule(seat=st.sampled_from(SEATS), move=st.sampled_from(Move))
    def move(self, seat, move):
        legal = move in self.game.legal_moves(seat)
        assert self.attempt(self.game.play, seat, move) == legal
        self.seen[move] += legal

    @rule(steps=st.integers(10, 60))
    def play_on(self, steps):
        for _ in range(steps):
            if not self.game.phase.in_round:
                self.deal_everyone_in(self.whim.randint(1, 25))
            elif self.game.turn:
                self.move(
                    self.whim.choice(self.game.to_act).id,
                    self.whim.choice([*Move, Move.HIT, Move.SPLIT]),
                )
            else:
                seat, take = self.whim.choice(SEATS), self.whim.random() < 0.5
                self.seen["insurance"] += self.attempt(self.game.insure, seat, take) and take
            self.every_card_is_somewhere()
            self.every_chip_is_somewhere()

    @rule()
    def restart(self):
        before = self.game.view()
        self.game = snapshot.load(json.loads(json.dumps(snapshot.dump(self.game))))
        for player in self.game.players:
            player.money = self.wallets[player.id]
        assert self.game.view() == before

    @invariant()
    def every_card_is_somewhere(self):
        game, shoe = self.game, self.game.dealer.shoe
        holders = [game.dealer, *game.players] if game.phase.in_round else []
        out = [card for holder in holders for hand in holder.hands for card in hand.cards]
        assert Counter([*shoe, *shoe.discards, *out]) == Counter(Deck())

    @invariant()
    def every_chip_is_somewhere(self):
        staked = sum(player.at_risk for player in self.game.players)
        assert sum(self.wallets.values()) + staked + self.house == OPENING * len(SEATS)
        assert min(self.wallets.values()) >= 0


@pytest.mark.parametrize("container", [ArrayCardContainer, ListCardContainer])
def test_no_card_or_chip_appears_or_vanishes(container):
    seen = Counter()
    run_state_machine_as_test(
        lambda: Casino(container, seen), settings=settings(max_examples=50, stateful_step_count=30)
    )
    assert all(seen[event] for event in [*Move, "insurance", "refill"]), seen
