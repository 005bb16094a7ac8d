"""Run the demo, but have simcord drop each picture while its decoder is still writing.

In play this takes a picture replaced within a few milliseconds, too rare for a test to wait for.
"""

import sys
import time
from asyncio.subprocess import SubprocessStreamProtocol

from simcord.preview._media import MediaWorker

from bot.__main__ import main

validate, receive = MediaWorker.validate, SubprocessStreamProtocol.pipe_data_received
drops = []


async def validate_and_note(worker, key, blob, **options):
    drops.append(lambda: worker.release(key))
    return await validate(worker, key, blob, **options)


def receive_and_drop(protocol, fd, data):
    receive(protocol, fd, data)
    if len(data) > 10_000:
        while drops:
            drops.pop()()
    time.sleep(0.05)  # lets the decoder fill the pipe again
    if protocol.stdout._paused:
        print("A pipe was left unread", flush=True)


if __name__ == "__main__":
    MediaWorker.validate = validate_and_note
    SubprocessStreamProtocol.pipe_data_received = receive_and_drop
    sys.exit(main())
