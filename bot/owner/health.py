"""`health`: ask the bot on this machine for `/healthz`, since the image has no curl."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.config import Config

_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def health(settings: Config) -> int:
    if not settings.port:
        print("PORT is not set, so the bot has no /healthz to ask.")
        return 0  # or every container that runs without one would be called unhealthy
    host = _LOOPBACK.get(settings.host, settings.host)
    try:
        with closing(HTTPConnection(host, settings.port, timeout=8)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            print(response.status, response.read(200).decode(errors="replace"))
    except (OSError, HTTPException) as error:
        print(f"No answer on port {settings.port}: {error}")
        return 1
    return 0 if response.status == 200 else 1
