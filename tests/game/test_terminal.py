import io
import json
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from game import EUROPEAN, VEGAS, Blackjack, Deck, Rules, Shoe
from game.terminal.cli import main
from game.terminal.play import play
from tests.support.cards import cards, stacked


@pytest.fixture
def typing(monkeypatch, capsys):
    def run(game, answers):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers.replace(" ", "\n") + "\n"))
        play(game, 100_000)
        return capsys.readouterr().out

    return run


def test_two_players_share_a_keyboard(typing):
    game = Blackjack(Rules(seats=2), shoe=stacked("10 2", "10 6", dealer="10♥ 8", then="9 K"))
    said = typing(game, "lots 2000 100 ALL x H S hit maybe N")
    for expected in [
        "isn't an amount",
        "can't bet 2,000",
        "10♥ ??",
        "Please answer (h)it, (s)tay",
        "Player 2 is out of chips",
        "Please answer y or n",
        "Player 1 leaves with 1,100 chips (+100)",
    ]:
        assert expected in said
    assert "\x1b" not in said


def test_vegas_moves_and_hints(typing):
    game = Blackjack(replace(VEGAS, seats=1), shoe=stacked("8 8", dealer="A 6", then="3 10 9"))
    said = typing(game, "100 ? y ? p r d s n")
    assert "Best move: no insurance" in said
    assert "Best move: split" in said
    assert "can't surrender after a split" in said
    assert "leaves with 1,250" in said


def test_the_end_of_input_plays_the_hand_as_a_stay(typing):
    said = typing(Blackjack(Rules(seats=1), shoe=stacked("10 6", dealer="10 8")), "100")
    assert "leaves with 900" in said


def test_ctrl_c_leaves_cleanly():
    command = [sys.executable, "-m", "game", "5", "1", "lIST", "1,000"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        said = b""
        while b"Your bet?" not in said:
            said += process.stdout.read1() or pytest.fail(process.stderr.read().decode())
        time.sleep(0.3)  # Python misses a signal that falls between its prompt and its read
        process.send_signal(signal.SIGINT)
        assert (process.wait(10), process.stderr.read()) == (0, b"")
        assert b"leaves with 1,000" in process.stdout.read()


def test_cards_are_coloured_at_a_terminal(typing, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    said = typing(Blackjack(Rules(seats=1), shoe=stacked("10♥ 6", dealer="10 8")), "100")
    assert "\x1b[31;107m10♥" in said


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("5 1", "required: CONTAINER, MONEY"),
        ("9 1 List 10", "1 to 8"),
        ("1 8 List 10", "1 to 7"),
        ("1 1 Tree 10", "Array or List"),
        ("1 1 List 0", "whole chips"),
        ("5 1 List 10 --decks 2", "decks once"),
        ("edge --rules paris", "Classic, Vegas or European"),
        ("edge --blackjack-pays 6:5", "does not apply to Classic rules; add --rules vegas or"),
        ("chart --surrender", "--surrender does not apply"),
        ("edge --rules vegas --blackjack-pays 2:1", "3:2, 6:5 or 1:1"),
        ("chart --rules vegas --max-hands 5", "2, 3 or 4"),
        ("simulate --spread 4", "add --strategy hilo"),
        ("simulate --strategy hilo --spread 2-8", "from 1 to 1,000"),
        ("advise --hand 10,X --dealer 2", "not a card"),
        ("advise --hand 10 --dealer 2", "at least two"),
        ("advise --hand 10,9,8 --dealer 2", "bust"),
        ("advise --decks 1 --hand A,A --dealer A --seen A,A", "5 aces"),
        ("simulate --rounds 0", "from 1 to"),
    ],
)
def test_a_bad_argument_gives_usage_and_status_2(command, why, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(command.split())
    said = capsys.readouterr().err
    assert (stopped.value.code, "usage:" in said, why in said) == (2, True, True), said


def test_advise_prints_json(capsys):
    assert (
        main(
            ["ADVISE", "--Rules", "VEGAS", "--decks=1", "--hand", "k,6", "--dealer", "10", "--json"]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out) == pytest.approx(
        {
            "stay": -0.542951853825,  # these three are from Eric Farmer's calculator
            "hit": -0.506929242579,
            "double": -1.013858485158,
            "split": None,
            "surrender": -0.5,
            "best": "surrender",
        }
    )


def test_advise_knows_a_blackjack(capsys):
    main(["advise", "--rules", "vegas", "--hand", "A,K", "--dealer", "6"])
    assert "Stay         wins 150.0" in capsys.readouterr().out


def test_chart(capsys):
    main(["chart", "--rules", "vegas", "--decks", "6"])
    assert "16      S   S   S   S   S   H   H   Rh  Rh  Rh" in capsys.readouterr().out


def test_simulate_prints_json(capsys):
    main(["simulate", "--rules", "vegas", "--rounds", "5000", "--seed", "1", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert set(result) == {"ev", "standard_error", "rounds", "rounds_per_second"}
    assert result["ev"] == pytest.approx(-0.003, abs=3 * result["standard_error"])


def test_enter_repeats_the_bet_and_plays_again_and_q_quits(typing):
    game = Blackjack(Rules(seats=1), shoe=stacked("10 9", dealer="10 8", then="10 10 9 8"))
    said = typing(game, "50 s   s  q 50")
    assert "Your bet? [50]" in said
    assert (game.rounds_dealt, "leaves with 1,100" in said) == (2, True)


def test_no_hole_card_is_not_drawn_face_down(typing):
    game = Blackjack(replace(EUROPEAN, seats=1), shoe=stacked("6 5", dealer="10", then="9 A"))
    said = typing(game, "100 ? d n")
    assert ("??" in said, "Best move: hit" in said, "leaves with 800" in said) == (
        False,
        True,
        True,
    )


def test_a_hint_on_a_small_bet_has_units_and_says_what_is_too_close(typing):
    shoe = Shoe([*cards("10 4 2"), *[*Deck()] * 5])
    said = typing(Blackjack(Rules(seats=1), shoe=shoe), "1 ?")
    assert "On average, on a bet of 1 chip:" in said
    assert said.count("loses 0.212 chips") == 2
    assert "too close to matter" in said


def test_a_hint_says_when_the_shoe_overrules_the_chart(typing):
    shoe = Shoe(cards("10 10 6 9 10 10 10 10 10 10 6"))
    said = typing(Blackjack(Rules(seats=1), shoe=shoe), "100 ?")
    assert ("Best move: stay" in said, "Basic strategy says hit" in said) == (True, True)


def test_bare_blackjack_plays_and_a_seed_repeats_it(monkeypatch, capsys):
    def game(command):
        monkeypatch.setattr(sys, "stdin", io.StringIO("10\ns\nq\n"))
        assert main(command.split()) == 0
        return capsys.readouterr().out

    assert "Classic rules, 5 decks" in game("")
    assert game("--seed 7") == game("5 1 --seed 7 Array 1000") != game("--seed 8")


def test_every_rule_flag_reaches_the_figure(capsys):
    flags = "--decks 1 --hit-soft-17 --no-surrender --no-double-after-split --blackjack-pays 6:5"
    main(["edge", "--rules", "vegas", "--json", *flags.split()])
    farmers = -0.01546498720577
    assert json.loads(capsys.readouterr().out)["ev"] == pytest.approx(farmers, abs=1e-6)


def test_european_is_vegas_with_four_flags(capsys):
    main(["chart", "--rules", "european"])
    european = capsys.readouterr().out
    flags = "--no-hole-card --double-on 9-11 --max-hands 2 --no-surrender"
    main(["chart", "--rules", "vegas", *flags.split()])
    assert capsys.readouterr().out == european.replace("European", "Vegas")


def test_a_flag_that_takes_away_what_classic_lacks_changes_nothing(capsys):
    main(["edge", "--no-surrender", "--no-double-after-split"])
    assert "house edge  4.580%" in capsys.readouterr().out


def test_hilo_reports_its_bets(capsys):
    command = "simulate --decks 1 --strategy HiLo --spread 1-12 --rounds 500 --seed 1 --json"
    main(command.split())
    result = json.loads(capsys.readouterr().out)
    assert 2 < result["average_bet"] < 12
    assert result["per_round"] == pytest.approx(result["ev"] * result["average_bet"])
