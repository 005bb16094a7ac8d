"""Time the reading of imported files, and measure how far the bot and its worker grow.

It runs under a cap on memory and time, and fails if a file past a limit is not refused within
2 s and 150 MB.
"""

import asyncio
import json
import resource
import sys
import time
from contextlib import suppress

import psutil

SERVER, USER, MB = 812345678901234567, 10**18 + 1, 2**20
CAP_BYTES, CAP_S = 1024 * MB, 300
MOST_S, MOST_MB = 2, 150


def ids(count):
    return range(USER, USER + 7_919 * count, 7_919)


def table(count):
    rows = (f"{each},Zoë {n},{n},{n % 977}.5\n" for n, each in enumerate(ids(count)))
    return "user_id,name,cash,bank\n" + "".join(rows)


def keyed(count):
    return json.dumps({each: {"wallet": n, "bank": 50} for n, each in enumerate(ids(count))})


def listed(count):
    row = {"rank": "1", "cash": 500, "bank": 1000, "total": 1500}
    return json.dumps({"users": [{"user_id": str(each), **row} for each in ids(count)]})


def distinct_keys():
    objects = ({f"{n:x}{k:02x}": 1 for k in range(99)} for n in range(9_000))
    return json.dumps([*objects, "😀"], separators=(",", ":"), ensure_ascii=False)


PAST_A_LIMIT = {
    "10 MB of [[1,1,…]]": lambda: "[[" + "1," * (5 * MB - 3) + "1]]",
    "10 MB of [[[[…": lambda: "[" * (10 * MB),
    "900,000 brackets, then nesting": lambda: "[" + "[[[[[[[[]]]]]]]]," * 99_000 + "[" * 30,
    "900,000 different keys": distinct_keys,
    "99,000 columns": lambda: "id,total" + "," * 99_000 + "\n1,1" * 100_000,
    "one row of 10 MB": lambda: "id,total\n" + "12," * (3 * MB),
    "10 MB of empty lines": lambda: "id,total" + "\n" * (10 * MB - 8),
    "100,001 rows of CSV": lambda: table(100_001),
    "100,001 rows of JSON": lambda: listed(100_001),
    "2 lists of 60,000": lambda: json.dumps([dict.fromkeys(ids(120_000)[n::2], 5) for n in (0, 1)]),
}
WITHIN = {
    f"{count:,} rows of {name}": lambda make=make, count=count: make(count)
    for name, make in [("CSV", table), ("keyed JSON", keyed), ("listed JSON", listed)]
    for count in (1, 10_000, 100_000)
}


def worker_cpu_s():
    for process in psutil.Process().children():
        with suppress(psutil.Error):
            if "spawn_main" in " ".join(process.cmdline()):
                return sum(process.cpu_times()[:2])
    return 0


def held_mb():
    total, me = 0, psutil.Process()
    for process in [me, *me.children()]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / MB


async def measure(make):
    # Here, since each worker imports this module, and the bot's would not load discord.py.
    from bot.casino.requests import RefusedError
    from bot.features.imports.commands import read_in_a_worker

    raw = make().encode()
    before = peak = held_mb() - len(raw) / MB
    began, cpu_s = time.monotonic(), 0
    job = asyncio.create_task(read_in_a_worker(raw, SERVER, ()))
    while not job.done():
        peak, cpu_s = max(peak, held_mb()), max(cpu_s, worker_cpu_s())
        await asyncio.wait([job], timeout=0.02)
    took_s = time.monotonic() - began
    await asyncio.sleep(0.2)  # for the worker to go
    try:
        return took_s, cpu_s, peak - before, f"read {len(job.result().amounts):,}"
    except RefusedError as refusal:
        return took_s, cpu_s, peak - before, str(refusal).split(".")[0]


async def main():
    missed = False
    for name, make in (PAST_A_LIMIT | WITHIN).items():
        took_s, cpu_s, grew_mb, outcome = await measure(make)
        print(
            f"{name:32} {took_s:5.2f} s ({cpu_s:.2f} s of CPU) {grew_mb:4.0f} MB  {outcome}",
            flush=True,
        )
        if name in PAST_A_LIMIT:
            missed |= took_s > MOST_S or grew_mb > MOST_MB or "at most" not in outcome
    return missed


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_S, CAP_S))
    sys.exit(asyncio.run(main()))
