"""Measure a strategy by playing the real engine."""

import math
import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.blackjack import Blackjack
from game.cards.card import count_values
from game.cards.containers import ArrayCardContainer, CardContainer
from game.cards.shuffle import Seed, seed_bytes
from game.dealer import HIT_LIMIT
from game.errors import IllegalMoveError
from game.money import CHIP, MAX_MONEY
from game.player import Player
from game.rules import CLASSIC, Move, Rules
from game.strategy.chart import Chart, basic_move, chart_for
from game.strategy.counting import MAX_SPREAD, SPREAD, Count, hi_lo_bet, hi_lo_insures
from game.view import Phase, Position
from game.workers import worker_pool

STRATEGIES = ("basic", "dealer", "hilo")
# Each batch has its own seed and the sums are integers, so the core count cannot matter.
BATCH_ROUNDS = 20_000

Moves = Callable[[Position], str]
Bets = Callable[[Count], int]
Insure = Callable[[Position], bool]


class Tally(NamedTuple):
    rounds: int = 0
    nets: int = 0
    bets: int = 0
    nets_squared: int = 0
    bets_squared: int = 0
    products: int = 0  # of each net and its bet


@dataclass(frozen=True, slots=True)
class Result:
    ev: float  # the net result per unit of the opening bets
    standard_error: float
    rounds: int
    rounds_per_second: float
    average_bet: float  # in chips

    @property
    def per_round(self) -> float:
        """The average net result of a round, in chips."""
        return self.ev * self.average_bet


def simulate(
    rules: Rules = CLASSIC,
    container: type[CardContainer] = ArrayCardContainer,
    strategy: str | Moves = "basic",
    rounds: int = 100_000,
    seed: Seed | None = None,
    *,
    bets: Bets | None = None,
    insure: Insure | None = None,
    spread: int | None = None,
    workers: int | None = 1,
    on_progress: Callable[[int], None] = lambda rounds: None,
) -> Result:
    """Play one seat for many rounds.

    `strategy` is "basic", "dealer", "hilo" or a function from a `Position` to a move. Unless
    `bets` and `insure` say otherwise, it bets the minimum and declines insurance; "hilo" bets
    up to `spread` times that, and insures, by the count. `workers=None` uses every core.
    """
    started = time.perf_counter()
    if not (isinstance(container, type) and issubclass(container, CardContainer)):
        raise TypeError(f"container is a class of CardContainer, not {container!r}; use strategy=")
    for name, number in (("rounds", rounds), ("workers", 1 if workers is None else workers)):
        if not isinstance(number, int) or number < 1:
            raise ValueError(f"{name} is a whole number from 1, not {number!r}")
    strategy = _checked(strategy)
    if spread is not None and (strategy != "hilo" or bets):
        raise ValueError('spread sizes the bets of strategy="hilo", and no others')
    if strategy == "hilo":
        strategy, insure = "basic", insure or hi_lo_insures
        bets = bets or _hi_lo_bets(rules, SPREAD if spread is None else spread)
    # Worked out here, or each worker would work it out again.
    chart = chart_for(rules) if strategy == "basic" else None
    play = partial(play_batch, rules, container, strategy, bets=bets, insure=insure, chart=chart)
    workers = min(workers or _cores(), math.ceil(rounds / BATCH_ROUNDS))
    if workers > 1:
        _check_it_can_be_sent(play)

    name = str(seed) if isinstance(seed, int | str) else seed_bytes(seed).hex()
    batches = (
        partial(play, f"{name}/{first}", min(BATCH_ROUNDS, rounds - first))
        for first in range(0, rounds, BATCH_ROUNDS)
    )
    total = Tally()
    for tally in _run(batches, workers):
        total = Tally(*map(sum, zip(total, tally, strict=True)))
        on_progress(tally.rounds)
    return _result(total, time.perf_counter() - started)


def _checked(strategy: str | Moves) -> str | Moves:
    if callable(strategy):
        return strategy
    if not isinstance(strategy, str) or strategy.lower() not in STRATEGIES:
        names = ", ".join(map(repr, STRATEGIES))
        raise ValueError(f"strategy is {names} or a function, not {strategy!r}")
    return strategy.lower()


def _hi_lo_bets(rules: Rules, spread: int) -> Bets:
    if not isinstance(spread, int) or not 1 <= spread <= MAX_SPREAD:
        raise ValueError(f"spread is a whole number from 1 to {MAX_SPREAD:,}, not {spread!r}")
    return partial(hi_lo_bet, rules=rules, spread=spread)


def _check_it_can_be_sent(play: object) -> None:
    try:
        pickle.dumps(play)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(
            "only a module's top-level functions can go to other workers; use workers=1"
        ) from error


def _result(total: Tally, took_s: float) -> Result:
    rounds, nets, bets = total.rounds, total.nets, total.bets
    # The sum of the squares of `net - ev * bet`, times `bets` squared to keep it whole.
    scatter = (
        total.nets_squared * bets**2
        - 2 * total.products * nets * bets
        + total.bets_squared * nets**2
    )
    return Result(
        ev=nets / bets,
        standard_error=math.sqrt(scatter * rounds / (max(rounds - 1, 1) * bets**4)),
        rounds=rounds,
        rounds_per_second=rounds / took_s,
        average_bet=bets / rounds / CHIP,
    )


def play_batch(
    rules: Rules,
    container: type[CardContainer],
    strategy: str | Moves,
    seed: str,
    rounds: int,
    *,
    bets: Bets | None = None,
    insure: Insure | None = None,
    chart: Chart | None = None,
) -> Tally:
    game = Blackjack(rules, container, seed=seed)
    player = game.join(1, MAX_MONEY // 2)
    choose = _chooser(game, player, strategy, chart)
    nets = staked = nets_squared = bets_squared = products = 0
    for _ in range(rounds):
        player.money = MAX_MONEY // 2
        bet = bets(Count(count_values(game.dealer.shoe))) if bets else rules.min_bet
        game.bet(1, bet)
        game.deal()
        if game.phase is Phase.INSURANCE:
            game.insure(1, bool(insure and insure(game.position(1))))
        while player.net is None:
            game.play(1, choose())
        nets += player.net
        staked += bet
        nets_squared += player.net**2
        bets_squared += bet**2
        products += player.net * bet
    return Tally(rounds, nets, staked, nets_squared, bets_squared, products)


def _chooser(
    game: Blackjack, player: Player, strategy: str | Moves, chart: Chart | None
) -> Callable[[], Move]:
    if callable(strategy):
        return lambda: _ask(strategy, game.position(1))
    if strategy == "dealer":
        return lambda: Move.HIT if player.hand.total < HIT_LIMIT else Move.STAY
    book, legal = chart or chart_for(game.rules), partial(game.legal_moves, 1)
    return lambda: basic_move(book, player.hand, game.dealer.upcard.value, legal)


def _ask(strategy: Moves, position: Position) -> Move:
    if (move := strategy(position)) not in position.moves:
        raise IllegalMoveError(
            f"The strategy chose {move!r} for {position.hand} against {position.upcard}, "
            f"where the moves are {', '.join(position.moves)}."
        )
    return Move(move)


def _run(batches: Iterator[Callable[[], Tally]], workers: int) -> Iterator[Tally]:
    """Keep only a few batches queued, so that memory does not grow with the rounds."""
    if workers == 1:
        yield from (batch() for batch in batches)
        return
    pool = worker_pool(workers)
    queued: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            queued.append(pool.submit(batch))
            if len(queued) > 2 * workers:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
