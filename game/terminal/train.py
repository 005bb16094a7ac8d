"""The drills at the keyboard, with progress kept in a file."""

import os
import re
import sys
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

from game.errors import NewerStateError, NotTextError, SnapshotError
from game.rules import Rules
from game.saved_text import decode
from game.stored import reading
from game.strategy.chart import chart_for
from game.terminal.display import cards, say, show_rules
from game.terminal.prompts import MOVES, QuitError, ask, move_keys
from game.training.counts import HOW_TO_COUNT, CountQuestion, answer_count, ask_count
from game.training.moves import answer_move, ask_move
from game.training.record import FORMAT, Score, TrainingRecord, Verdict

DRILLS = ("moves", "count")


def usual_file() -> Path:
    folder = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(folder or Path.home() / ".local" / "state", "blackjack", "training.json")


def train(drill: str, rules: Rules, file: Path, questions: int | None, random: Random) -> int:
    if (record := _load(file)) is None:
        return 2
    if drill == "moves":
        show_rules(rules)
    else:
        say(str(HOW_TO_COUNT))
    say("Type q to stop.", style="dim")
    saving = True
    with suppress(QuitError, KeyboardInterrupt):
        for _ in islice(count(), questions):
            verdict = _move(record, rules, random) if drill == "moves" else _count(record, random)
            saving = saving and _save(record, file)
            say(str(verdict.words), style="green" if verdict.right else "yellow")
    _show_scores(drill, record)
    return 0


def _move(record: TrainingRecord, rules: Rules, random: Random) -> Verdict:
    chart, question = chart_for(rules), ask_move(record, rules, random)
    say("\n", cards(question.cards), " against ", cards([question.upcard]))
    say(str(question.prompt))
    legal = question.position.moves
    while (move := MOVES.get(ask(f"  {move_keys(legal)}:"))) is None or move not in legal:
        say(f"Please answer {move_keys(legal)}.", style="yellow")
    return answer_move(record, chart, move)


def _count(record: TrainingRecord, random: Random) -> Verdict:
    question = ask_count(record, random)
    if question.cards:
        say("\n", cards(question.cards))
    while not re.fullmatch(r"[-+]?\d{1,3}", answer := ask(str(question.prompt)).replace("−", "-")):
        say("Please answer with a whole number, such as 2 or -1.", style="yellow")
    return answer_count(record, int(answer))


def _show_scores(drill: str, record: TrainingRecord) -> None:
    if drill == "count":
        say(f"\nRunning counts. {_in_words(record.running_counts)}")
        say(f"True counts. {_in_words(record.true_counts)}")
        return
    say(f"\n{_in_words(record.moves)}")
    if weak := record.weak_spots[:3]:
        say(f"To work on: {'; '.join(str(situation.name) for situation in weak)}.")


def _in_words(score: Score) -> str:
    return (
        f"Right so far: {score.right:,} of {score.asked:,}. "
        f"In a row: {score.streak:,}, and at best {score.best_streak:,}."
    )


def _load(file: Path) -> TrainingRecord | None:
    try:
        record = FORMAT.from_text(decode(file.read_bytes()))
        with reading():  # a person may have edited it
            _ = record.weak_spots, record.shoe and CountQuestion.of(record.shoe)
        return record
    except FileNotFoundError:
        return TrainingRecord()
    except OSError as error:
        problem = f"Cannot read {file}: {error.strerror}."
    except NewerStateError:
        problem = f"{file} holds something that this release of blackjack does not know."
    except (NotTextError, SnapshotError):
        problem = f"{file} is damaged, or is not a file of progress."
    print(f"{problem} Delete it, or name another with --progress FILE.", file=sys.stderr)
    return None


def _save(record: TrainingRecord, file: Path) -> bool:
    # Written beside it and renamed, so that an interruption cannot leave half a file.
    draft = file.with_name(f"{file.name}.{os.getpid()}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(FORMAT.to_text(record), encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        print(
            f"Progress is not being kept. Cannot write {file}: {error.strerror}.", file=sys.stderr
        )
        return False
    return True
