"""A game for players who share one keyboard."""

from contextlib import suppress

from game import explain
from game.amounts import parse_bet
from game.blackjack import Blackjack
from game.errors import BlackjackError
from game.money import format_chips
from game.player import Player
from game.rules import Insurance
from game.strategy.chart import chart_for, costs
from game.strategy.coach import TOO_CLOSE, advise
from game.terminal.display import cards, in_chips, say, show_advice, show_table
from game.terminal.prompts import MOVES, QuitError, ask, move_keys
from game.view import HandView


def play(game: Blackjack, money: int) -> None:
    players = [game.join(seat, money) for seat in range(1, game.rules.seats + 1)]
    say(", ".join(map(str, explain.summary(game.rules))), style="bold")
    say("Enter repeats your last bet or plays again, and q quits.", style="dim")
    last_bets: dict[int, int] = {}
    with suppress(QuitError, KeyboardInterrupt):
        while game.seated:
            _play_round(game, last_bets)
    in_round = game.phase.in_round
    game.close()
    if in_round:
        say("\nOpen hands are played as stays.")
        show_table(game.view())
    say("\nThanks for playing.")
    for player in players:
        change = format_chips(player.money - money, signed=True)
        say(f"Player {player.id} leaves with {format_chips(player.money)} chips ({change}).")


def _play_round(game: Blackjack, last_bets: dict[int, int]) -> None:
    say()
    for player in game.seated:
        _take_bet(game, player, last_bets.get(player.id))
        last_bets[player.id] = player.bet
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
        elif not _yes_or_no(f"Player {player.id}, play again? (Y/n)", game, player, usual="y"):
            game.leave(player.id)


def _take_bet(game: Blackjack, player: Player, last_bet: int | None) -> None:
    question = f"Player {player.id}, you have {in_chips(player.money)}. Your bet?"
    if last_bet and last_bet <= player.money:
        question += f" [{format_chips(last_bet)}]"
    while True:
        answer = ask(question)
        try:
            if last_bet and not answer:
                return game.bet(player.id, last_bet)
            return game.bet(player.id, parse_bet(answer, player.money, game.rules))
        except BlackjackError as refusal:
            say(str(refusal), style="yellow")


def _take_move(game: Blackjack, player: Player) -> None:
    hand = player.hand
    shown = HandView.of(hand, game.rules)
    which = f", hand {player.hands.index(hand) + 1}," if len(player.hands) > 1 else ""
    say(f"Player {player.id}{which} holds ", cards(shown.cards), f"  ({shown.score})")
    choices = move_keys(game.legal_moves(player.id))
    answer = ask(f"  {choices} or ? for a hint:")
    if answer == "?":
        _hint(game, player)
    elif answer not in MOVES:
        say(f"Please answer {choices}.", style="yellow")
    else:
        try:
            game.play(player.id, MOVES[answer])
        except BlackjackError as refusal:
            say(str(refusal), style="yellow")
        if hand.done and len(hand.cards) > len(shown.cards):
            shown = HandView.of(hand, game.rules)
            say("  That makes ", cards(shown.cards), f"  ({shown.score}{', bust' * hand.is_bust})")


def _hint(game: Blackjack, player: Player) -> None:
    position = game.position(player.id)
    advice = advise(position, game.rules)
    show_advice(advice, player.hand.bet, game.rules)
    book = (
        next(iter(costs(chart_for(game.rules), position))) if position.moves else Insurance.DECLINE
    )
    if advice.cost(book) >= TOO_CLOSE:
        say(f"Basic strategy says {book}, but these very cards overrule it.")


def _yes_or_no(question: str, game: Blackjack, player: Player, usual: str = "") -> bool:
    while (answer := ask(question) or usual) not in ("y", "yes", "n", "no"):
        if answer == "?" and player.insurance is None:
            _hint(game, player)
        else:
            say("Please answer y or n.", style="yellow")
    return answer.startswith("y")
