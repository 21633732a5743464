"""A relay on loopback that delays every byte, as a slow network does."""

import asyncio
import threading
from contextlib import suppress


class SlowConnection:
    def __init__(self, server, round_trip=0.3):
        self._port, self._delay = server.port, round_trip / 2
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._listener.close)

    async def _connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._relay(from_browser, to_server), self._relay(from_server, to_browser))

    async def _relay(self, reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(2**20):
                self._loop.call_later(self._delay, lambda chunk=chunk: writer.is_closing() or writer.write(chunk))
        self._loop.call_later(self._delay, writer.close)
