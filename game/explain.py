"""A table's rules in plain words, for the terminal and for Discord."""

from game.money import format_chips
from game.rules import Rules


def bet_limits(rules: Rules) -> str:
    if rules.max_bet is None:
        return f"bets from {format_chips(rules.min_bet)}"
    return f"bets {format_chips(rules.min_bet)} to {format_chips(rules.max_bet)}"


def summary(rules: Rules) -> str:
    return " · ".join(
        [
            f"{rules.name} rules",
            f"{rules.decks} deck{'s' * (rules.decks > 1)}",
            "blackjack pays 3:2" if rules.blackjacks else "wins pay 1:1",
            f"dealer {'hits' if rules.hit_soft_17 else 'stays on'} soft 17",
            bet_limits(rules),
        ]
    )


def in_plain_words(rules: Rules) -> list[str]:
    soft_17 = "hits" if rules.hit_soft_17 else "stays on"
    sentences = {
        "Get closer to 21 than the dealer without going over. J, Q and K count 10. An ace "
        'counts 11 where that fits (a "soft" hand), otherwise 1.': True,
        "Hit takes a card and Stay ends your turn. Over 21 is a bust, which loses whatever "
        "the dealer does.": True,
        "A hand that reaches 21 stays by itself.": rules.stay_on_21,
        f"The dealer plays last, hits until 17 or more, and {soft_17} a soft 17.": True,
        "A win pays as much as you bet. Equal totals push: you get your bet back.": True,
        "A 21 on two cards is just 21.": not rules.blackjacks,
        "A 21 on your first two cards is a blackjack and pays 3:2. With an ace or a ten-value "
        "showing, the dealer checks for one before you play.": rules.blackjacks,
        "Double: on any first two cards, double the bet and take exactly one more.": rules.double,
        "Split: play two cards of equal value as two hands, each with its own bet, up to "
        f"{rules.max_hands} hands. Split aces get one card each, and 21 after a split is no "
        "blackjack.": rules.max_hands > 1,
        "Surrender: as your first move, give up and get half the bet back.": rules.surrender,
        "Insurance: when the dealer shows an ace, you may stake half your bet on the dealer "
        "having a blackjack. It pays 2:1.": rules.insurance,
        "The shoe is shuffled before every round.": rules.shuffle_every_round,
        "The shoe is shuffled between rounds, once half to three quarters of it has been "
        "dealt.": not rules.shuffle_every_round,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
