"""A game for players who share one keyboard."""

import sys
from contextlib import suppress

from game import explain
from game.amounts import parse_bet
from game.blackjack import Blackjack
from game.errors import BlackjackError
from game.money import format_chips
from game.player import Player
from game.rules import Move
from game.strategy.coach import advise
from game.terminal.display import cards, say, show_advice, show_table
from game.view import HandView

_KEYS = {"h": Move.HIT, "s": Move.STAY, "d": Move.DOUBLE, "p": Move.SPLIT, "r": Move.SURRENDER}
_ANSWERS = _KEYS | {move.value: move for move in Move} | {"stand": Move.STAY}
_LABELS = {
    Move.HIT: "(h)it",
    Move.STAY: "(s)tay",
    Move.DOUBLE: "(d)ouble",
    Move.SPLIT: "s(p)lit",
    Move.SURRENDER: "su(r)render",
}


def play(game: Blackjack, money: int) -> None:
    players = [game.join(seat, money) for seat in range(1, game.rules.seats + 1)]
    say(", ".join(map(str, explain.summary(game.rules))), style="bold")
    with suppress(EOFError, KeyboardInterrupt):
        while game.seated:
            _play_round(game)
    in_round = game.phase.in_round
    game.close()
    if in_round:
        say("\nOpen hands are played as stays.")
        show_table(game.view())
    say("\nThanks for playing.")
    for player in players:
        change = format_chips(player.money - money, signed=True)
        say(f"Player {player.id} leaves with {format_chips(player.money)} chips ({change}).")


def _play_round(game: Blackjack) -> None:
    say()
    for player in game.seated:
        _take_bet(game, player)
    if game.dealer.shuffle_due:
        say("The dealer shuffles.", style="dim")
    game.deal()
    if game.phase.in_round:
        show_table(game.view())
    for player in game.players:
        if player.insurance is None:
            cost = format_chips(player.bet // 2)
            question = f"Player {player.id}, insurance for {cost}? (y/n, ? for a hint)"
            game.insure(player.id, _yes_or_no(question, game, player))
    while game.turn:
        _take_move(game, game.turn)
    show_table(game.view())
    for player in game.players:
        if player.leaving:
            say(f"Player {player.id} is out of chips and leaves the game.")
        elif not _yes_or_no(f"Player {player.id}, play again? (y/n)", game, player):
            game.leave(player.id)


def _take_bet(game: Blackjack, player: Player) -> None:
    while True:
        answer = _ask(f"Player {player.id}, you have {format_chips(player.money)} chips. Your bet?")
        try:
            return game.bet(player.id, parse_bet(answer, player.money, game.rules))
        except BlackjackError as refusal:
            say(str(refusal), style="yellow")


def _take_move(game: Blackjack, player: Player) -> None:
    hand = player.hand
    shown = HandView.of(hand, game.rules)
    which = f", hand {player.hands.index(hand) + 1}," if len(player.hands) > 1 else ""
    say(f"Player {player.id}{which} holds ", cards(shown), f"  ({shown.score})")
    legal = game.legal_moves(player.id)
    choices = ", ".join(label for move, label in _LABELS.items() if move in legal)
    answer = _ask(f"  {choices} or ? for a hint:")
    if answer == "?":
        show_advice(advise(game.position(player.id), game.rules), hand.bet)
    elif answer not in _ANSWERS:
        say(f"Please answer {choices}.", style="yellow")
    else:
        try:
            game.play(player.id, _ANSWERS[answer])
        except BlackjackError as refusal:
            say(str(refusal), style="yellow")
        if hand.done and len(hand.cards) > len(shown.cards):
            shown = HandView.of(hand, game.rules)
            say("  That makes ", cards(shown), f"  ({shown.score}{', bust' * hand.is_bust})")


def _yes_or_no(question: str, game: Blackjack, player: Player) -> bool:
    while (answer := _ask(question)) not in ("y", "yes", "n", "no"):
        if answer == "?" and player.insurance is None:
            show_advice(advise(game.position(player.id), game.rules), player.bet)
        else:
            say("Please answer y or n.", style="yellow")
    return answer.startswith("y")


def _ask(question: str) -> str:
    answer = input(question + " ")
    if not sys.stdin.isatty():
        print()  # nothing echoed the end of the line
    return answer.replace("\ufeff", "").strip().lower()
