"""Find a channel's lobby, and open a table from it."""

from tests.support.room import private, text_of


def panel(hall):
    (message,) = [each for each in hall.history() if "Blackjack lobby" in text_of(each)]
    return message


async def new_table(member, on, rules="Vegas", pace="In turn", who="Public", invited=()):
    form = await member.click(on, label="New table")
    if not form.modal:
        return private(form)
    answers = {"rules": [rules], "pace": [pace], "who": [who], "invited": list(invited)}
    answer = await member.submit_modal(form, answers)
    return private(answer) if answer.ephemeral else on.content
