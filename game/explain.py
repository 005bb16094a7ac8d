"""A table's rules and a player's choices in plain words, for the terminal and for Discord."""

from game.house_rules import in_force, summaries
from game.rules import Insurance, Move, Rules, name_of
from game.words import Chips, Phrase, phrase, plural

LABELS: dict[str, Phrase] = {
    Move.STAY: phrase("Stay"),
    Move.HIT: phrase("Hit"),
    Move.DOUBLE: phrase("Double"),
    Move.SPLIT: phrase("Split"),
    Move.SURRENDER: phrase("Surrender"),
    Insurance.TAKE: phrase("Insurance"),
    Insurance.DECLINE: phrase("No insurance"),
}
MEANINGS: dict[str, Phrase] = {
    Move.STAY: phrase("take no more cards"),
    Move.HIT: phrase("take another card"),
    Move.DOUBLE: phrase("double your bet and take exactly one more card"),
    Move.SPLIT: phrase("play the pair as two hands, each with its own bet"),
    Move.SURRENDER: phrase("give up the hand and get half your bet back"),
    Insurance.TAKE: phrase("stake half your bet on the dealer having a blackjack"),
    Insurance.DECLINE: phrase("decline the side bet"),
}


def meaning(choice: str, rules: Rules) -> Phrase:
    """What a choice does at this table."""
    if choice == Move.SURRENDER and _late_blackjack(rules):
        return phrase("give up the hand for half your bet, or all of it to a dealer's blackjack")
    return MEANINGS[choice]


def _late_blackjack(rules: Rules) -> bool:
    return rules.blackjacks and not rules.hole_card


def bet_limits(rules: Rules) -> Phrase:
    if rules.max_bet is None:
        return phrase("bets from {least}", least=Chips(rules.min_bet))
    return phrase("bets {least} to {most}", least=Chips(rules.min_bet), most=Chips(rules.max_bet))


def payout(rules: Rules) -> Phrase:
    if not rules.blackjacks:
        return phrase("wins pay 1:1")
    return phrase("blackjack pays {odds}", odds=rules.blackjack_pays.value)


def summary(rules: Rules) -> list[Phrase]:
    """The rules as short labels, the bet limits last."""
    return [
        phrase("{name} rules", name=name_of(rules)),
        plural("{count} deck", "{count} decks", rules.decks),
        payout(rules),
        *summaries(rules),
        bet_limits(rules),
    ]


def _dealers_blackjack(rules: Rules) -> Phrase | None:
    if not rules.blackjacks:
        return None
    if rules.hole_card:
        return phrase(
            "With an ace or a ten-value showing, the dealer checks for a blackjack before you play."
        )
    if rules.surrender:
        return phrase(
            "A dealer's blackjack beats any other 21, and takes doubles, splits and the whole of "
            "a surrendered bet."
        )
    return phrase("A dealer's blackjack beats any other 21, and takes doubles and splits too.")


def in_plain_words(rules: Rules) -> list[Phrase]:
    sentences = [
        phrase(
            "Get closer to 21 than the dealer without going over. J, Q and K count 10. An ace "
            'counts 11 where that fits (a "soft" hand), otherwise 1.'
        ),
        phrase(
            "Hit takes a card and Stay ends your turn. Over 21 is a bust, which loses whatever "
            "the dealer does."
        ),
        rules.stay_on_21 and phrase("A hand that reaches 21 stays by itself."),
        phrase("A win pays as much as you bet. Equal totals push: you get your bet back."),
        not rules.blackjacks and phrase("A 21 on two cards is just 21."),
        *(choice.help for choice in in_force(rules)),
        rules.surrender
        and phrase("Surrender: as your first move, give up and get half the bet back."),
        _dealers_blackjack(rules),
        rules.insurance
        and phrase(
            "Insurance: when the dealer shows an ace, you may stake half your bet on the dealer "
            "having a blackjack. It pays 2:1."
        ),
        phrase("The shoe is shuffled before every round.")
        if rules.shuffle_every_round
        else phrase(
            "The shoe is shuffled between rounds, once half to three quarters of it has been dealt."
        ),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, Phrase)]
