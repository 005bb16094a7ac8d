"""What each path answers. None of it is about a player."""

from pathlib import Path

import prometheus_client
from aiohttp import web

from bot.web.server import Page

VERIFIER = Path(__file__).with_name("verify.html")
_PRIVACY = Path(__file__).with_name("privacy.md")  # put there when the wheel is built
_PRIVACY_IN_A_CHECKOUT = Path(__file__).parents[2] / "docs/privacy.md"
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Privacy · Blackjack</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
  body { max-width: 42rem; margin: auto; padding: 0 1rem 2rem; }
  table { border-collapse: collapse; }
  th, td { border-bottom: 1px solid gray; padding: .5rem; text-align: left; vertical-align: top; }
</style>
"""


def public_pages(health: Page) -> dict[str, Page]:
    policy = _PRIVACY if _PRIVACY.exists() else _PRIVACY_IN_A_CHECKOUT
    return {
        "/healthz": health,
        "/privacy": _html(_HEAD + render(policy.read_text(encoding="utf-8"))),
        "/verify": _html(VERIFIER.read_text(encoding="utf-8")),
    }


def render(markdown: str) -> str:
    """Render a page of the docs. The others are not served, so a link to one becomes its text."""
    from markdown_it import MarkdownIt  # late, since most bots serve no pages

    parser = MarkdownIt("js-default")
    blocks = parser.parse(markdown)
    for block in blocks:
        relative = False
        for token in block.children or ():
            if token.type == "link_open":
                relative = ":" not in str(token.attrs["href"])
            token.hidden = relative and token.type in ("link_open", "link_close")
    html: str = parser.renderer.render(blocks, parser.options, {})
    return html


def _html(text: str) -> Page:
    async def page() -> web.Response:
        return web.Response(text=text, content_type="text/html")

    return page


async def metrics_page() -> web.Response:
    headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
    return web.Response(body=prometheus_client.generate_latest(), headers=headers)
