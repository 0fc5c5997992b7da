"""A load generator that is lean enough not to be what is measured."""

import asyncio
import json
import re
import statistics
import time
from dataclasses import dataclass, field

TURNS = 10
"""A measure and its yardstick take turns, so that a busy moment of the machine slows both."""

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(method, path, headers=(), body=None):
    content = b"" if body is None else json.dumps(body).encode()
    fields = {"Host": "127.0.0.1", **dict(headers), "Content-Length": len(content)}
    if content:
        fields["Content-Type"] = "application/json"
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + content


@dataclass
class Timings:
    """Adds up the runs of one measure, so that they can take turns with those of another."""

    seconds: float = 0
    latencies: list[float] = field(default_factory=list)

    def run(self, port, scripts, status=200):
        """Send each script of requests on a connection of its own, all at once."""

        async def send_all():
            connections = [await asyncio.open_connection("127.0.0.1", port) for _ in scripts]
            began = time.perf_counter()
            await asyncio.gather(*map(self._send, connections, scripts, [status] * len(scripts)))
            self.seconds += time.perf_counter() - began

        asyncio.run(send_all())
        return self

    async def _send(self, connection, script, status):
        reader, writer = connection
        for message in script:
            began = time.perf_counter()
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            body = await reader.readexactly(int(length[1])) if length else b""
            self.latencies.append(time.perf_counter() - began)
            assert int(head[9:12]) == status, (message, head, body)
        writer.close()
        await writer.wait_closed()

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    @property
    def median(self):
        return statistics.median(self.latencies)

    @property
    def p99(self):
        return statistics.quantiles(self.latencies, n=100)[-1]


def in_turns(items, turns=TURNS):
    """A list cut into so many consecutive parts."""
    return [items[len(items) * n // turns : len(items) * (n + 1) // turns] for n in range(turns)]


def together_in_turns(scripts):
    """For each turn, the next part of every script."""
    return [*zip(*map(in_turns, scripts), strict=True)]
