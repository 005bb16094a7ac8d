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
from game.training.progress import FORMAT, Progress, Verdict

DRILLS = ("moves", "count")


def usual_file() -> Path:
    folder = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(folder or Path.home() / ".local" / "state", "blackjack", "training.json")


def train(drill: str, rules: Rules, file: Path, questions: int | None, random: Random) -> int:
    if (progress := _load(file)) is None:
        return 2
    if drill == "moves":
        show_rules(rules)
    else:
        say(str(HOW_TO_COUNT))
    say("Type q to stop.", style="dim")
    saving = True
    with suppress(QuitError, KeyboardInterrupt):
        for _ in islice(count(), questions):
            verdict = (
                _move(progress, rules, random) if drill == "moves" else _count(progress, random)
            )
            saving = saving and _save(progress, file)
            say(str(verdict.words), style="green" if verdict.right else "yellow")
    _show_scores(drill, progress)
    return 0


def _move(progress: Progress, rules: Rules, random: Random) -> Verdict:
    chart, question = chart_for(rules), ask_move(progress, rules, random)
    say("\n", cards(question.cards), " against ", cards([question.upcard]))
    say(str(question.prompt))
    legal = question.position.moves
    while (move := MOVES.get(ask(f"  {move_keys(legal)}:"))) is None or move not in legal:
        say(f"Please answer {move_keys(legal)}.", style="yellow")
    return answer_move(progress, chart, move)


def _count(progress: Progress, random: Random) -> Verdict:
    question = ask_count(progress, random)
    if question.cards:
        say("\n", cards(question.cards))
    while not re.fullmatch(r"[-+]?\d{1,3}", answer := ask(str(question.prompt)).replace("−", "-")):
        say("Please answer with a whole number, such as 2 or -1.", style="yellow")
    return answer_count(progress, int(answer))


def _show_scores(drill: str, progress: Progress) -> None:
    if drill == "count":
        say(f"\nRunning counts. {progress.running_counts.in_words}")
        say(f"True counts. {progress.true_counts.in_words}")
        return
    say(f"\n{progress.moves.in_words}")
    if weak := progress.weak_spots[:3]:
        say(f"To work on: {'; '.join(str(situation.name) for situation in weak)}.")


def _load(file: Path) -> Progress | None:
    try:
        progress = FORMAT.from_text(decode(file.read_bytes()))
        with reading():  # a person may have edited it
            _ = progress.weak_spots, progress.shoe and CountQuestion.of(progress.shoe)
        return progress
    except FileNotFoundError:
        return Progress()
    except OSError as error:
        problem = f"Cannot read {file}: {error.strerror}."
    except NewerStateError:
        problem = f"{file} holds something that this release of blackjack does not know."
    except (NotTextError, SnapshotError):
        problem = f"{file} is damaged, or is not a file of progress."
    print(f"{problem} Delete it, or name another with --progress FILE.", file=sys.stderr)
    return None


def _save(progress: Progress, file: Path) -> bool:
    # Written beside it and renamed, so that an interruption cannot leave half a file.
    draft = file.with_name(f"{file.name}.{os.getpid()}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(FORMAT.to_text(progress), encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        print(
            f"Progress is not being kept. Cannot write {file}: {error.strerror}.", file=sys.stderr
        )
        return False
    return True
