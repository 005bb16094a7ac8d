"""Read and tap a player's private pages."""

from tests.support.room import lit, plain


async def home(room, member):
    return (await room.slash(member, "help")).response


async def tap(member, page, *labels):
    """Tap each in turn, on a page that each replaces, and return what it then says."""
    for label in labels:
        assert label in lit(page), (label, page.content, list(lit(page)))
        await member.click(page, label=label)
    return plain(page.content)


async def rules_of(room, member):
    """The rules that the home menu leads this member to."""
    return await tap(member, await home(room, member), "Rules")
