"""A visitor who speaks Streamlit's websocket protocol, as the page does."""

import asyncio
import json
import random
import re
import time
from urllib.parse import parse_qsl

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from explorer.views import VIEWS

_CHANGES = {"slide": 8, "type": 1, "cell": 2, "toggle": 4, "method": 3, "data": 1, "view": 1}  # how often each is made
_DATA = ("cyclists", "cyclists", "feet", "diabetes", "hitters", "penguins")


class Student:
    def __init__(self, port: int, seed: int, query: str = "") -> None:
        self.random = random.Random(seed)
        self._host, self._session = f"127.0.0.1:{port}", ""
        self._ids, self._channel = {}, {}
        self._query, self._page, self._fragment, self._count = query or f"data={self.random.choice(_DATA)}", "", "", 0
        self._wanted, self._ready, self._ready_stops = "", "", ()
        self.errors, self.refused = 0, False

    @property
    def has_table(self) -> bool:
        return "data=yours" in self._query and not self._channel["table_missing"]

    async def __aenter__(self):
        address = f"ws://{self._host}/_stcore/stream"
        self._socket = await connect(address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None)
        await self._rerun()
        return self

    async def __aexit__(self, *_):
        await self._socket.close()

    async def change_something(self) -> float:
        """Seconds until the answer is complete."""
        pick = self.random.choice
        kind = self.random.choices(*zip(*_CHANGES.items(), strict=True))[0]
        if kind == "slide":
            return await self.say(type="slide_lambda", lam=pick([10, 20, 50, 100]))
        if kind == "type":
            return await self.say(type="type_lambda", text=f"{self.random.uniform(1, 99):.2f}")
        if kind == "cell":
            column = 2 if "x=0-4" in self._query or "penguins" in self._query else 0
            text = f"{self.random.uniform(1, 60):.1f}"
            return await self.say(type="set_cells", rows=[[1, 1]], columns=[column], text=text)
        if kind == "toggle":
            return await self.choose("intercept", "penalized" if "intercept=free" in self._query else "free")
        if kind == "data":
            return await self.say(type="choose_table", value=pick(_DATA))
        if kind == "method":
            return await self.choose("method", "lasso" if "=ridge" in self._query else "ridge")
        return await self.choose("view", "overview" if "view=" in self._query else pick([*VIEWS][1:]))

    async def choose(self, setting: str, value: str) -> float:
        drawn = setting in ("method", "intercept") and self._has_ready_scenes()
        elapsed = await self.say(type="choose", setting=setting, value=value, ready=self._wanted * drawn)
        self.errors += f"{setting}={value}" not in self._query and value != "overview"
        return elapsed

    async def prepare(self) -> None:
        """Asks for the ready scenes whenever web/choices.js would."""
        if self._wanted and not self._has_ready_scenes():
            await self.say(type="prepare")

    def _has_ready_scenes(self) -> bool:
        return self._wanted == self._ready and float(dict(parse_qsl(self._query))["lam"]) in self._ready_stops

    async def upload(self, content: bytes) -> float:
        await self.set("edit", trigger_value=True)
        request = {"request_id": "1", "file_names": ["table.csv"], "session_id": self._session}
        await self._socket.send(BackMsg(file_urls_request=request).SerializeToString())
        while not (message := ForwardMsg.FromString(await self._socket.recv())).HasField("file_urls_response"):
            pass
        (urls,) = message.file_urls_response.file_urls

        def put():
            with requests.Session() as web:
                web.trust_env = False
                token = web.get(f"http://{self._host}/_stcore/health").cookies["_streamlit_xsrf"]
                sent = {"files": {"file": ("table.csv", content)}, "headers": {"X-Xsrftoken": token}}
                web.put(f"http://{self._host}{urls.upload_url}", **sent).raise_for_status()

        await asyncio.to_thread(put)
        file = {"name": "table.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        elapsed = await self.set("upload", file_uploader_state_value={"uploaded_file_info": [file]})
        self.errors += not (self.has_table or self.refused)
        await self.say(type="ping")  # which also tells that the tab has stored it
        return elapsed

    async def restore(self, table: dict) -> None:
        await self.say(type="announce")
        await self.say(type="restore", tables=[table], files={})
        await self.say(type="ping")  # which also tells that the tab has stored it

    async def say(self, **message) -> float:
        self._count += 1
        message |= {"number": self._count, "view": self._channel["view"]}
        message |= {"table": self._channel["table"]} if message["type"] == "set_cells" else {}
        outbox = {"session": self._channel["session"], "messages": [message]}
        outbox["stored"] = [table["version"] for table in (self._channel["keep"] or {}).get("tables", ())]
        return await self.set("channel", self._fragment, json_value=json.dumps({"outbox": outbox}))

    async def set(self, key: str, fragment: str = "", **value) -> float:
        before = self._channel["last_ack"]
        elapsed = await self._rerun(WidgetState(id=self._ids[key], **value), fragment)
        self.errors += key == "channel" and before == self._channel["last_ack"]
        return elapsed

    async def _rerun(self, state: WidgetState | None = None, fragment: str = "") -> float:
        request = {"query_string": self._query, "page_script_hash": self._page, "fragment_id": fragment}
        began = time.perf_counter()
        await self._socket.send(
            BackMsg(rerun_script=request | {"widget_states": {"widgets": [state] if state else []}}).SerializeToString()
        )
        while True:
            message = ForwardMsg.FromString(await self._socket.recv())
            kind = message.WhichOneof("type")
            if kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - began
            if kind == "page_info_changed":
                self._query = message.page_info_changed.query_string
            elif kind == "new_session":
                self._session = message.new_session.initialize.session_id
            elif kind == "navigation":
                self._page = message.navigation.page_script_hash
            elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
                self._note(name, getattr(message.delta.new_element, name), message.delta.fragment_id)

    def _note(self, name: str, element, fragment: str) -> None:
        self.errors += name == "exception"
        self.refused |= name == "html" and "The server is full" in element.body
        key = getattr(element, "id", "").split("-", 2)[-1].partition(" ")[0]
        self._ids[key] = getattr(element, "id", "")
        if key == "slider":
            self._wanted = json.loads(element.bytes.partition(b"\n")[0])["ready"]
        if key == "channel":
            header, _, scenes = element.bytes.partition(b"\n")
            self._channel, self._fragment = json.loads(header), fragment
            for scene in self._channel["scenes"]:
                self._wanted = scene["subject"]["ready"]
                if scene["subject"]["slot"] == "ready":
                    self._ready, self._ready_stops = self._wanted, _first_stops(scenes[-scene["length"] :])


def _first_stops(scenes: bytes) -> np.ndarray:
    """Found without parsing the scenes, which would take a core from the server."""
    at, length = map(int, re.search(rb'"stops":\{"\$at":(\d+),"shape":\[(\d+)', scenes).groups())
    return np.frombuffer(scenes, "<f8", length, 4 + int.from_bytes(scenes[:4], "little") + 8 * at).copy()
