"""Keeps its own books from nothing but the cards shown. It shares no code with the game."""

import re
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from fractions import Fraction

CORRECTED_WITHIN_S = 15  # half a turn
_HAND = re.compile(r"^(?:▶ )?<@(\d+)> `([^`]+)`(.*(?:\n-# .*)?)", re.MULTILINE)
_BET = re.compile(r"^<@\d+> · bet |next (?:bet )?\*\*", re.MULTILINE)
_INSURANCE = re.compile(r"insurance ([-+][\d,.]+)")
_RESULT = re.compile(r" · \*\*(Win|Lose|Bust|Push|Surrender)? ?([-+][\d,.]+)?\*\*")


def number(text):
    return Fraction((text or "0").replace(",", ""))


def stake_of(user):
    """Each player always bets the same, so the referee need not take the table's word for it."""
    return 10 + user % 7


def total(cards):
    ranks = [card[:-1] for card in cards]
    hard = sum(1 if rank == "A" else 10 if rank in "JQK" else int(rank) for rank in ranks)
    return hard + 10 if "A" in ranks and hard <= 11 else hard


def natural(cards):
    return len(cards) == 2 and total(cards) == 21


@dataclass
class Seen:
    progress: tuple = ()
    round: int = 0
    dealer: list = field(default_factory=list)
    hands: dict = field(default_factory=dict)
    settled: bool = True
    finished: bool = False


class Referee:
    def __init__(self, channels, vegas_channels):
        self.net, self.findings, self.rounds = Counter(), [], 0
        self._channels, self._vegas, self._seen = channels, vegas_channels, {}
        # No lease can stop an edit that is on its way when one of two processes hangs or the
        # clock steps. Just then, a late edit is counted, and must soon be corrected.
        self.overlap_until, self.late_edits, self._outdated = 0, 0, {}
        self.mishaps = deque(maxlen=5)  # the latest, to help explain a finding

    def watch(self, message):
        """Take note of a message as it lands."""
        if message is not message.channel.table or message.channel.id not in self._channels:
            return  # an old copy or a ping, or the crowd's
        text, channel = message.text, message.channel.id
        before = self._seen.get(channel, Seen())
        found = re.search(r"^Dealer `([^`]+)`", text, re.MULTILINE)
        dealer, rows = found[1].split() if found else [], _HAND.findall(text)
        # A closed table names no round, and neither does one that has yet to deal.
        actions, named = message.actions, re.search(r"Round (\d+)", text)
        closed, is_drawing = not {"more", "result"} & actions.keys(), "result" in actions
        now = Seen(round=int(named[1]) if named else before.round if closed else 0)
        now.dealer = [card for card in dealer if card != "??"]
        now.finished = finished = bool(dealer) and "??" not in dealer and not is_drawing
        for user, cards, _ in rows:
            now.hands.setdefault(int(user), []).append(cards.split())
        decision = int(message.buttons.get(actions.get("hit"), "0").rpartition(":")[2])
        stage = len(now.dealer), finished, is_drawing, closed, "insure" not in actions
        now.progress = (now.round, *stage, decision, len(_BET.findall(text)))

        def flag(what):
            self.findings.append(f"{what} in channel {channel}:\n{text}")

        if now.progress < before.progress:
            if time.monotonic() > self.overlap_until:
                clues = [before.progress, *self.mishaps, *message.channel.writes]
                flag(f"An edit landed out of order, after {clues},")
            else:
                self.late_edits += 1
                self._outdated.setdefault(channel, time.monotonic())
            return
        if time.monotonic() - self._outdated.pop(channel, time.monotonic()) > CORRECTED_WITHIN_S:
            flag("A late edit was left standing")
        if now.round == before.round and not self._only_grew(before, now):
            flag("A shown card changed")
        if now.round != before.round and not before.settled:
            flag("A round's result was never shown")
        now.settled = not dealer or finished
        if finished and not (now.round == before.round and before.finished):
            self._settle(rows, now, channel in self._vegas, flag)
        self._seen[channel] = now

    def _only_grew(self, before, now):
        if now.dealer[: len(before.dealer)] != before.dealer:
            return False
        for user, old in before.hands.items():
            new = now.hands.get(user, [])
            if len(new) == len(old):
                if any(after[: len(hand)] != hand for hand, after in zip(old, new, strict=True)):
                    return False
            elif Counter(c for hand in old for c in hand) - Counter(
                c for hand in new for c in hand
            ):
                return False
        return True

    def _settle(self, rows, now, vegas, flag):
        self.rounds += 1
        dealer, dealer_blackjack = total(now.dealer), vegas and natural(now.dealer)
        if len(now.dealer) > 2 and total(now.dealer[:-1]) >= 17:
            flag("The dealer drew on 17")
        for user, cards, rest in rows:
            held, alone = cards.split(), len(now.hands[int(user)]) == 1
            if not (result := _RESULT.search(rest)):
                flag("A hand has no result")
                continue
            word, shown = result.groups()
            if word == "Surrender":
                rate = Fraction(-1, 2)
            elif vegas and alone and natural(held):
                rate = 0 if dealer_blackjack else Fraction(3, 2)
            elif total(held) > 21 or dealer_blackjack or total(held) < dealer <= 21:
                rate = -1
            else:
                rate = int(total(held) != dealer)
                if dealer < 17:
                    flag("The dealer stopped short")
            stakes = [
                stake_of(int(user)) * times for times in (1, 2)[: 1 + (vegas and len(held) == 3)]
            ]
            if number(shown) not in [rate * stake for stake in stakes]:
                flag("A wrong result was shown")
            self.net[int(user)] += number(shown)
            if insured := _INSURANCE.search(rest):
                if (number(insured[1]) > 0) != dealer_blackjack:
                    flag("Insurance was settled wrongly")
                self.net[int(user)] += number(insured[1])
