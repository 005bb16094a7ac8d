"""Discord's markup for people and times, which each reader's client puts into their own words."""

from collections.abc import Iterable


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def mentions(user_ids: Iterable[int]) -> str:
    return ", ".join(map(mention, user_ids))


def channels(channel_ids: Iterable[int]) -> str:
    return " ".join(f"<#{each}>" for each in channel_ids if each)


def roles(role_ids: Iterable[int]) -> str:
    return " ".join(f"<@&{each}>" for each in role_ids if each)


def countdown(at_ms: int) -> str:
    """Such as "in 20 seconds" or "3 days ago"."""
    return f"<t:{-(-at_ms // 1000)}:R>"


def date(at_ms: int) -> str:
    return f"<t:{at_ms // 1000}:f>"
