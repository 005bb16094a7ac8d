"""Discord's limits on the size of a message or a form, from its developer documentation."""

from tests.support.discord_world import walk

_LONGEST = {"label": 80, "custom_id": 100, "description": 100, "placeholder": 100}


def too_large(body):
    """Yield each limit that a request's body breaks."""
    body = (body.get("data") or body) if isinstance(body, dict) else {}
    parts = list(walk(body.get("components") or ()))
    parts += [part["component"] for part in parts if part["type"] == 18]  # a form's fields
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    sizes = [
        ("content", len(body.get("content") or ""), 2_000),
        ("title", len(body.get("title", "")), 45),
        ("text", sum(len(part["content"]) for part in parts if part["type"] == 10), 4_000),
        ("components", len(parts), 40),
        ("repeated ids", len(ids) - len(set(ids)), 0),
        *(("field", len(part["label"]), 45) for part in parts if part["type"] == 18),
        *(
            ("option", len(each["label"]), 100)
            for part in parts
            for each in part.get("options", ())
        ),
        *(("row", len(part["components"]), 5) for part in parts if part["type"] == 1),
        *(
            ("alt text", len(each.get("description", "")), 1_024)
            for each in body.get("attachments") or ()
        ),
        *(
            (name, len(part.get(name) or ""), most)
            for part in parts
            for name, most in _LONGEST.items()
        ),
    ]
    yield from (f"{name} is {size}, over {most}" for name, size, most in sizes if size > most)
