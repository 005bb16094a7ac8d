"""`/blackjack challenge`, and the pages of the challenge and of duels."""

from bot.casino.markup import mention
from bot.features.challenge import chore, dealing, duel_words, duels, rules, words
from bot.features.challenge.duels import ALL_DUELS, Match
from bot.features.challenge.ids import Step
from bot.features.challenge.queries import Ending, Stage, Try
from bot.features.challenge.rules import TODAYS, Standing
from bot.ids import HOME, Action, Offer
from bot.interactions import posting, standings
from bot.interactions.call import Call
from bot.interactions.feature import Feature, require
from bot.render.layout import Rows, member_menu
from bot.store.chores import Kind
from bot.text.commands import listed
from game.words import phrase

feature = Feature(chores={Kind.DUEL: chore.keep})

_DUELS_LISTED = 10


def _play(step: Step, contest: int, go: Try | None) -> Offer:
    if go:
        return Offer(phrase("Continue"), step, (contest, len(go.hands) + 1), "success")
    return Offer(phrase("Start"), step, (contest, 1), "success")


def _board(call: Call, day: int) -> list[Offer]:
    return [] if call.request.place.personal else [Offer(phrase("Board"), Step.BOARD, (day,))]


@feature.command("challenge", listed("Today's ten hands, scored for your decisions"))
@feature.button(Action.CHALLENGE)
async def challenge(call: Call) -> None:
    mine = await call.read(rules.standing)
    if mine.go and mine.go.is_finished:
        await _show_score(call, mine, mine.go)
        return
    text = words.invitation(call.say, mine, personal=call.request.place.personal)
    await call.show(text, [_play(Step.HAND, mine.day, mine.go), *_board(call, mine.day), HOME])


@feature.button(Step.HAND, Step.DUEL_HAND)
async def next_hand(call: Call, contest: int, number: int) -> None:
    kind = duels if call.action == Step.DUEL_HAND else rules
    if number == 1 and (wanted := await call.read(kind.rules_to_deal, contest)):
        await dealing.prepare(call, contest, wanted)
    frame = await call.change(kind.next_hand, contest, number)
    await call.services.dispatcher.committed(frame, call.reply)


@feature.button(Step.SCORE)
async def score(call: Call, day: int) -> None:
    await _show_score(call, *await call.read(rules.finished, day))


async def _show_score(call: Call, mine: Standing, go: Try) -> None:
    share = Offer(phrase("Share"), Step.SHARE, (mine.day,), "primary")
    onward = [TODAYS] if mine.day != mine.today else []
    text = words.result(call.say, mine, go)
    await call.show(text, [share, *_board(call, mine.day), HOME], onward)


@feature.button(Step.SHARE)
async def share(call: Call, day: int) -> None:
    mine, go = await call.read(rules.finished, day)
    await posting.share(
        call, words.shared(call.say, mine, go, personal=call.request.place.personal)
    )


@feature.button(Step.BOARD, extra=True)
async def board(call: Call, day: int) -> None:
    require(day)
    shown = await standings.checked(call, lambda: call.read(rules.board, day))
    today = shown.mine.today
    other = (phrase("Yesterday"), today - 1) if day == today else (phrase("Today"), today)
    offers = [Offer(other[0], Step.BOARD, (other[1],)), Offer(phrase("Back"), Action.CHALLENGE)]
    await call.show(words.board(call.say, shown, call.request.user_id), [*offers, HOME])


@feature.button(Action.DUELS)
async def all_duels(call: Call) -> None:
    (record, matches), say = await call.read(duels.overview), call.say
    matches = matches[:_DUELS_LISTED]
    offers = [
        Offer(phrase("Duel {number}", number=number), Step.DUEL_PAGE, (each.duel.id,), "primary")
        for number, each in enumerate(matches, 1)
    ]
    picker = member_menu(say("Choose someone to invite"), Step.PICK)
    text = duel_words.overview(say, record, matches, call.request.user_id)
    await call.reply.page(text, Rows([picker], call.buttons(*offers), call.buttons(HOME)))


@feature.button(Step.PICK)
async def pick(call: Call) -> None:
    picked = call.picked
    users = call.resolved("users")
    require(picked in users)
    if users[picked].get("bot") or picked not in call.resolved("members"):
        raise duels.cannot_invite(int(picked))
    await propose(call, int(picked))


@feature.button(Action.DUEL)
async def propose(call: Call, rival_id: int) -> None:
    await _look_for(call, rival_id)
    record = await call.read(duels.check_may_invite, rival_id)
    send = Offer(phrase("Send the invitation"), Step.INVITE, (rival_id,), "success")
    await call.show(duel_words.proposal(call.say, rival_id, record), [send, HOME])


async def _look_for(call: Call, rival_id: int) -> None:
    await standings.call_the_roll(call, await call.read(duels.in_doubt, rival_id))


@feature.button(Step.INVITE)
async def invite(call: Call, rival_id: int) -> None:
    await _look_for(call, rival_id)
    await _show_duel(call, await call.change(duels.invite, rival_id))


@feature.button(Step.REMATCH)
async def rematch(call: Call, first_id: int, second_id: int) -> None:
    if call.request.user_id not in (first_id, second_id):
        raise duels.not_theirs()
    await invite(call, second_id if call.request.user_id == first_id else first_id)


@feature.button(Step.DUEL_PAGE)
async def duel_page(call: Call, duel_id: int) -> None:
    await _show_duel(call, await call.change(duels.see, duel_id))


async def _show_duel(call: Call, match: Match) -> None:
    duel, say, user_id = match.duel, call.say, call.request.user_id
    go, offers = match.go_of(user_id), []
    if duel.stage is Stage.OPEN:
        text = duel_words.own_side(say, match, user_id)
        if not (go and go.is_finished):
            offers.append(_play(Step.DUEL_HAND, duel.id, go))
        if user_id == duel.second_user_id and not go:
            offers.append(chore.decline(duel))
    else:
        review = words.mistakes(say, go) if go and go.is_finished else ()
        text = "\n".join([duel_words.result(say, match), *review])
        if duel.course.ending in (Ending.PLAYED, Ending.FORFEIT):
            offers.append(chore.rematch(duel))
    await call.show(text, offers, [ALL_DUELS, HOME])


@feature.button(Step.DECLINE)
async def decline(call: Call, duel_id: int) -> None:
    duel = await call.change(duels.decline, duel_id)
    text = phrase(
        "You declined. {player} can't invite you again for a week, unless you play them first.",
        player=mention(duel.first_user_id),
    )
    await call.show(text, [Offer(phrase("Pings"), Action.PINGS), HOME])
