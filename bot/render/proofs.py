"""How a shuffle is promised, and how it is proved."""

import re

from bot.casino.economy.proofs import Revealed
from bot.casino.table.scene import Scene
from bot.render.wording import quoted
from bot.text.language import Language

_BET_ID = re.compile(r"[0-9]{17,20}")


def commitment(say: Language, scene: Scene) -> str:
    game = scene.game
    if game.shuffle_due:
        return say("The next shoe's commitment is\n`{commitment}`", commitment=game.commitment)
    return say("This shoe's commitment is\n`{commitment}`", commitment=game.commitment)


def fairness(say: Language, scene: Scene, public_url: str) -> str:
    promise = say(
        "**Is it fair?** I seal each shoe's secret seed with a commitment, and the shuffle mixes "
        "that seed with the bets and any lucky word. The proof reveals the seed, so anyone can "
        "check every card."
    )
    if not scene.solo:
        when = say("A shoe's proof comes when it is next shuffled, or when the table closes.")
    elif scene.game.shuffle_due:
        when = say("Your last shoe is finished, so its proof is ready.")
    else:
        when = say("**Prove this shoe** retires it and gives you the proof.")
    return "\n".join([promise, commitment(say, scene), when, _how_to_check(say, public_url)])


def _how_to_check(say: Language, public_url: str) -> str:
    if public_url:
        link = f"<{public_url}/verify>"
        return say(
            "To check a proof, on a phone too, save its file and choose it at {link}",
            link=link,
        )
    return say(
        "To check a proof, save its file, tap **Checker**, and open that page in a browser. "
        "If your phone will not run a saved page, any computer will."
    )


def proof(say: Language, shoe: Revealed, public_url: str) -> str:
    if shoe.first_round == shoe.last_round:
        what = say("This is the proof of the shoe that dealt round `{id}`.", id=shoe.first_round)
    else:
        what = say(
            "This is the proof of the shoe that dealt rounds `{first}` to `{last}`.",
            first=shoe.first_round,
            last=shoe.last_round,
        )
    shown = say("Its commitment was `{hash}`", hash=shoe.proof.commitment)
    words = " ".join(quoted(text) for text in shoe.proof.mixed_in if not _BET_ID.fullmatch(text))
    lucky = (
        say("Lucky words in its shuffle: {words}", words=words)
        if words
        else say("Its shuffle had no lucky word.")
    )
    later = say("A shoe that is still in play has no proof yet.")
    return "\n".join([what, shown, lucky, _how_to_check(say, public_url), f"-# {later}"])
