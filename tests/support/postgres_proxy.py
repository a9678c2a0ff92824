"""A loopback proxy to PostgreSQL whose connections can go silent, as when a route is lost."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._marker = None
        self._writers, self._tasks = [], []
        self.went_silent = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        login = self._target.netloc.rpartition("@")[0]
        address = f"{login}@127.0.0.1:{port}"
        self.url = self._target._replace(netloc=address, query="sslmode=disable").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(*self._tasks)

    def go_silent_after(self, marker):
        """The server receives these bytes. After them, neither side hears even a hang-up."""
        self._marker = marker

    async def _relay(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        target = self._target
        from_server, to_server = await asyncio.open_connection(target.hostname, target.port or 5432)
        self._writers += [to_client, to_server]
        silent = False

        async def copy(reader, writer):
            nonlocal silent
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if silent:
                        continue
                    writer.write(data)
                    if self._marker and self._marker in data and writer is to_server:
                        silent, self._marker = True, None
                        self.went_silent.set()
            if not silent:
                writer.close()

        await asyncio.gather(copy(from_client, to_server), copy(from_server, to_client))
