"""Measure a strategy by playing the real engine on every core."""

import hashlib
import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from game.blackjack import Blackjack
from game.cards.containers import CardContainer
from game.dealer import HIT_LIMIT
from game.money import CHIP, MAX_MONEY
from game.rules import Move, Rules
from game.strategy.chart import basic_move, chart_for
from game.view import Phase
from game.workers import worker_pool

# Each batch has its own seed and the sums are integers, so the core count cannot matter.
BATCH_ROUNDS = 20_000
Tally = tuple[int, int, int]  # rounds, sum of results, sum of their squares


@dataclass(frozen=True, slots=True)
class Result:
    ev: float
    standard_error: float
    rounds: int
    rounds_per_second: float


def play_batch(
    rules: Rules, container: type[CardContainer], strategy: str, seed: str, rounds: int
) -> Tally:
    game = Blackjack(rules, container, seed=hashlib.sha256(seed.encode(errors="replace")).digest())
    player = game.join(1, MAX_MONEY // 2)
    chart = chart_for(rules) if strategy == "basic" else None
    legal = partial(game.legal_moves, 1)
    total = squares = 0
    for _ in range(rounds):
        game.bet(1, CHIP)
        game.deal()
        if game.phase is Phase.INSURANCE:
            game.insure(1, False)
        while player.net is None:
            if chart:
                game.play(1, basic_move(chart, player.hand, game.dealer.upcard.value, legal))
            else:
                game.play(1, Move.HIT if player.hand.total < HIT_LIMIT else Move.STAY)
        total += player.net
        squares += player.net**2
    return rounds, total, squares


def simulate(
    rules: Rules,
    container: type[CardContainer],
    strategy: str,
    rounds: int,
    seed: str,
    *,
    workers: int | None = None,
    on_progress: Callable[[int], None] = lambda rounds: None,
) -> Result:
    started = time.perf_counter()
    batches = (
        partial(play_batch, rules, container, strategy, f"{seed}/{first}", size)
        for first in range(0, rounds, BATCH_ROUNDS)
        if (size := min(BATCH_ROUNDS, rounds - first))
    )
    total = squares = 0
    workers = min(workers or _cores(), math.ceil(rounds / BATCH_ROUNDS))
    for played, batch_total, batch_squares in _run(batches, workers):
        total += batch_total
        squares += batch_squares
        on_progress(played)
    variance = (rounds * squares - total**2) / (rounds * max(rounds - 1, 1))
    return Result(
        ev=total / rounds / CHIP,
        standard_error=math.sqrt(variance / rounds) / CHIP,
        rounds=rounds,
        rounds_per_second=rounds / (time.perf_counter() - started),
    )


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
