"""The commands that answer a question and exit."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from game.cards.containers import CardContainer
from game.errors import FalseProofError, MalformedProofError
from game.legality import offered_moves
from game.money import CHIP
from game.proof_file import MAX_BYTES, read_proof
from game.rules import Move, Rules
from game.strategy import coach, house_edge, simulator
from game.strategy.chart import LETTERS, chart_for, in_letters
from game.strategy.odds import UPCARDS
from game.terminal.display import say, show_advice, show_rules

_COLOURS = {"S": "yellow", "H": "white", "D": "green", "P": "cyan", "R": "magenta"}


def advise(rules: Rules, hand: list[int], upcard: int, seen: list[int], as_json: bool) -> None:
    advice = coach.advise(coach.imagine(rules, hand, upcard, seen), rules)
    if as_json:
        print(json.dumps({move: advice.values.get(move) for move in Move} | {"best": advice.best}))
    else:
        show_advice(advice, 100 * CHIP, rules)


def edge(rules: Rules, as_json: bool) -> None:
    ev = house_edge.edge(rules)
    if as_json:
        print(json.dumps({"ev": ev, "house_edge_percent": -100 * ev}))
        return
    show_rules(rules)
    say(f"ev          {ev:+.3%} of the bet")
    say(f"house edge  {-ev:.3%}")
    say(
        f"On average, best play {'wins' if ev > 0 else 'loses'} {abs(ev) * 100:.2f} chips "
        "on a bet of 100, in the first round of a fresh shoe."
    )


def chart(rules: Rules) -> None:
    show_rules(rules)
    section = None
    for row, cells in in_letters(chart_for(rules)).items():
        kind, number = row.split()
        if kind != section:
            section = kind
            upcards = "".join(f" {_rank(upcard):<3}" for upcard in UPCARDS)
            say(f"\n{kind.capitalize():<7}{upcards}", style="bold")
        label = f"{_rank(int(number))},{_rank(int(number))}" if kind == "pair" else number
        say(f"{label:<7}", *map(_cell, cells))
    say("\n" + ", ".join(f"{LETTERS[move]} {move}" for move in offered_moves(rules)) + ".")
    if len(offered_moves(rules)) > 2:
        say("A small letter is what to do when the first move is not allowed.")


def _rank(value: int) -> str:
    return "A" if value == 1 else str(value)


def _cell(moves: str) -> Text:
    return Text(f" {moves:<3}", f"black on {_COLOURS[moves[0]]}")


def simulate(
    rules: Rules,
    container: type[CardContainer],
    strategy: str,
    spread: int | None,
    rounds: int,
    seed: str | None,
    as_json: bool,
) -> None:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Playing", total=rounds)
        result = simulator.simulate(
            rules,
            container,
            strategy,
            rounds,
            seed,
            spread=spread,
            workers=None,
            on_progress=lambda played: progress.advance(bar, played),
        )
    counted = strategy == "hilo"
    betting = {"average_bet": result.average_bet, "per_round": result.per_round}
    if as_json:
        figures = {name: value for name, value in asdict(result).items() if name not in betting}
        print(json.dumps(figures | betting if counted else figures))
        return
    say(f"ev                 {result.ev:+.3%} of the bet")
    say(f"standard_error     {result.standard_error:.3%}")
    if counted:
        say(f"average_bet        {result.average_bet:,.2f} chips")
        say(f"per_round          {result.per_round:+,.4f} chips, on average")
    say(f"rounds             {result.rounds:,}")
    say(f"rounds_per_second  {result.rounds_per_second:,.0f}")


def verify(path: Path) -> int:
    """Return 0 for a true proof, 1 for a false one and 2 for a file that is none."""
    try:
        with path.open("rb") as file:
            proof = read_proof(file.read(MAX_BYTES + 1))
        refills = proof.verify()
    except OSError as error:
        print(f"Cannot read {path}: {error.strerror}.", file=sys.stderr)
        return 2
    except MalformedProofError as error:
        print(f"This file is not a readable shuffle proof. {error}", file=sys.stderr)
        return 2
    except FalseProofError as error:
        say(f"FAILED at {error}", style="bold red")
        return 1
    say("Verified: the seed produces this order, this cut and every card dealt.", style="green")
    say(f"  commitment  {proof.commitment}")
    say(f"  mixed in    {', '.join(map(repr, proof.mixed_in)) or 'nothing'}")
    say(f"  dealt       {proof.cards_dealt} cards; rounds: {len(proof.rounds)}; refills: {refills}")
    say("Check that this commitment is the one that the table showed before the first bet.")
    return 0
