"""An HTTP proxy on loopback that is the only way to the loopback Discord, and speaks TLS for it."""

import asyncio
import base64
import socket
import ssl
import subprocess
from contextlib import suppress


class Proxy:
    """Carries tunnels to `address`, a port at which nothing listens, to the real stand-in."""

    def __init__(self, server, folder, password):
        self._server, self._ends = server, set()
        self._credentials = base64.b64encode(f"me:{password}".encode())
        self.certificate, key = folder / "certificate.pem", folder / "key.pem"
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        command = [*make.split(), *names, "-keyout", key, "-out", self.certificate]
        subprocess.run(command, check=True, capture_output=True)
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(self.certificate, key)
        self.requests = 0

    async def __aenter__(self):
        self._closed = socket.socket()
        self._closed.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._closed.getsockname()[1]}"
        self._listener = await asyncio.start_server(self._tunnel, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self._closed.close()
        for end in self._ends:
            end.transport.abort()
        await asyncio.sleep(0)

    async def _tunnel(self, from_client, client):
        self.requests += 1
        head = await from_client.readuntil(b"\r\n\r\n")
        if (
            not head.startswith(f"CONNECT {self.address} ".encode())
            or self._credentials not in head
        ):
            client.write(b"HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n")
            client.close()
            return
        client.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await client.start_tls(self._tls)
        from_server, server = await asyncio.open_connection("127.0.0.1", self._server.port)
        self._ends |= {client, server}
        await asyncio.gather(_pipe(from_client, server), _pipe(from_server, client))


async def _pipe(source, sink):
    with suppress(OSError):
        while data := await source.read(65_536):
            sink.write(data)
    sink.close()
