"""Every use of Streamlit's internals, and every trick against its behaviour, on Python's side.

web/streamlit.js and web/streamlit.css are the browser's side. tests/ui/test_workarounds.py checks what each
function here relies on, so run it first after an upgrade.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache, partial, wraps
from inspect import unwrap
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import streamlit as st
from starlette.datastructures import UploadFile
from starlette.responses import FileResponse, HTMLResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from streamlit import config, file_util, runtime
from streamlit.components.v1 import declare_component
from streamlit.components.v2.bidi_component import main as component_module
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType
from streamlit.typing import UploadedFile

Callback = Callable[[], None]

_SERIAL = count()


# Callbacks


def widget_value(key: str) -> Any:
    """A widget's value, for use in a callback.

    If the visitor has clicked again meanwhile, any use of st.session_state aborts the callback, and it is not
    called again. The state behind the run context's has no such check.
    """
    with suppress(KeyError):
        return context.session_state._state[key] if (context := get_script_run_ctx()) else None
    return None


def widget_callback(receive_messages: Callable[[], object], action: Callback) -> Callback:
    """A callback that takes in the channel's messages, runs `action`, and has the whole page drawn.

    Streamlit calls a component's callback after those of all other widgets, so a click would overtake what was
    typed before it. And when a click and a message leave in the same tick, it runs only the channel's fragment.
    """

    def callback() -> None:
        receive_messages()
        action()
        if is_fragment_run():
            st.rerun()

    return callback


def postpone(action: Callback) -> Callback:
    """A callback that leaves `action` to the page's next call of `run_postponed`.

    Clicking a button also commits the text box that had the focus, and Streamlit may call the button's callback first.
    """
    postponed = st.session_state.setdefault("postponed", {})
    return lambda: postponed.update(action=action)


def run_postponed() -> None:
    if action := st.session_state.get("postponed", {}).pop("action", None):
        action()


# Widgets


@dataclass
class _Widget:
    key: str
    options: object
    used: bool = False  # by the visitor, since it was last shown


def controlled_widget(
    name: str, value: object, on_change: Callable[[Any], object], options: object = None
) -> tuple[str, Callback]:
    """The key and the callback for a widget that shows `value`, which the caller must also pass as its default.

    A value set through st.session_state is sent once, and is lost if the next run overtakes that one. The browser
    would then show the default, and send it back as the visitor's choice.

    Every message from the browser repeats every widget's value, so one that is already on its way would undo
    whatever Python has changed since. A widget whose value or `options` change from elsewhere therefore gets a new
    key, and changes under the old key are ignored.
    """
    state = st.session_state
    widgets = state.setdefault("widgets", {})
    widget = widgets.get(name)
    if widget is None or widget.options != options or (state.get(widget.key, value) != value and not widget.used):
        widget = widgets[name] = _Widget(_new_key(name), options)
    if state.get(widget.key, value) != value:  # what the visitor entered was refused or tidied
        state[widget.key] = value
    widget.used = False

    def changed() -> None:
        if widgets[name] is widget:
            widget.used = True
            on_change(widget_value(widget.key))

    return widget.key, changed


def resettable_key(name: str) -> tuple[str, Callback]:
    """A widget's key, and a function for callbacks that resets the widget by giving it a new key.

    An uploader's value cannot be set, and a callback cannot safely set any other's (see `widget_value`).
    """
    keys = st.session_state.setdefault("keys", {})
    return keys.setdefault(name, _new_key(name)), lambda: keys.pop(name, None)


def take_upload(key: str) -> UploadedFile | None:
    """An uploader's file, once. Streamlit would keep its own copy in memory until the session ends."""
    upload, context = widget_value(key), get_script_run_ctx()
    if not isinstance(upload, UploadedFile) or context is None:  # a file that was taken is a DeletedFile
        return None
    context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]
    return upload


def _new_key(name: str) -> str:
    return f"{name} {next(_SERIAL)}"


# Pages


def current_page(names: Sequence[str], wanted: str) -> str:
    """Tells Streamlit, and so a host's page, which page is `wanted`. Without one, returns the one in the address.

    `st.switch_page` would take a second run, and build the page anew with its header and its channel.
    """
    pages = [st.Page(lambda: None, title=name, url_path=name, default=name == names[0]) for name in names]
    if wanted and (context := get_script_run_ctx()):
        context.pages_manager.set_script_intent(pages[names.index(wanted)]._script_hash, "")
    return st.navigation(pages, position="hidden").title


# Runs


def run_status(with_scenes: bool = False) -> dict[str, object]:
    """Counts the runs of the whole page and those that send scenes alone, and says whether this is either. The channel
    calls it once in each run.

    When a run begins, Streamlit may drop what the last one has yet to send. If the new run is only the channel's
    fragment, that part of the page never comes. web/streamlit.js sees that it missed a count, and asks again.
    """
    whole_page = not is_fragment_run()
    st.session_state["page runs"] = page_runs = run_count() + whole_page
    st.session_state["scene runs"] = scene_runs = st.session_state.get("scene runs", 0) + with_scenes
    return {"page_runs": page_runs, "whole_page": whole_page, "scene_runs": scene_runs, "with_scenes": with_scenes}


def run_count() -> int:
    return int(st.session_state.get("page runs", 0))


def surround_runs(around: Callable[[], AbstractContextManager[None]]) -> None:
    """Puts every run inside `around`. The app's script could not, as callbacks come before it and fragments skip it."""
    run = unwrap(ScriptRunner._run_script)  # after a push, this is called again

    @wraps(run)
    def run_inside(self: ScriptRunner, rerun_data: RerunData) -> None:
        with around():
            run(self, rerun_data)

    ScriptRunner._run_script = run_inside  # type: ignore[method-assign]


def stop_if_overtaken() -> None:
    """Ends this run if the visitor has clicked again or has left. Streamlit checks that only when it is called."""
    if context := get_script_run_ctx():
        context.yield_check()


def held_back_value(key: str) -> Any:
    """A component's value in a request that waits for this run to end, as a request for a fragment's run does."""
    requests = (context := get_script_run_ctx()) and context.script_requests
    if not requests or requests._state is not ScriptRequestType.RERUN or not requests._rerun_data.widget_states:
        return None
    values = (each.json_value for each in requests._rerun_data.widget_states.widgets if each.id.endswith(f"-{key}"))
    return msgspec.json.decode(next(values, "") or "null")


def is_fragment_run() -> bool:
    return bool((context := get_script_run_ctx()) and context.fragment_ids_this_run)


# Memory


def connection_check() -> Callable[[], bool]:
    """A function for any thread, which tells whether this run's visitor is still connected."""
    if (context := get_script_run_ctx()) is None or not runtime.exists():
        return lambda: True
    return partial(runtime.get_instance().is_active_session, context.session_id)


def session_lifetime() -> float:
    """For how many seconds a visitor who has lost the connection can return to their session."""
    return float(config.get_option("server.disconnectedSessionTTL"))


def drop_expired_sessions() -> None:
    """Streamlit drops a session whose time is up only when the next visitor leaves. Safe from any thread."""
    with suppress(RuntimeError):  # there is no server, or it is stopping
        server: Any = runtime.get_instance()
        server._get_async_objs().eventloop.call_soon_threadsafe(server._session_mgr._session_storage._cache.expire)


def queue_uploads(larger_than: int, invite: Callable[[], bool]) -> None:
    """Keeps each large upload out of memory until it is invited.

    Streamlit reads each as soon as it is complete, before the app hears of it, so thirty at once would take 600 MB.
    Until then it is in Starlette's temporary file, and the browser shows it as still on its way.
    """
    read, in_order = unwrap(UploadFile.read), asyncio.Lock()  # after a push, this is called again

    @wraps(read)
    async def read_in_turn(self: UploadFile, size: int = -1) -> Any:
        if (self.size or 0) > larger_than:
            async with in_order:
                while not invite():
                    await asyncio.sleep(0.05)
        return await read(self, size)

    UploadFile.read = read_in_turn  # type: ignore[method-assign]


# Components and the server


def keep_own_settings() -> None:
    """Undoes two settings that Community Cloud forces, now and whenever a push has the settings read again.

    With fast reruns, a click starts a second run beside the first and discards the first one's output, so an upload is
    never shown and edits can apply out of order. And `showErrorDetails = false` means that tracebacks are shown.
    """

    def undo() -> None:
        config.set_option("runner.fastReruns", False)
        if config.ShowErrorDetailsConfigOptions.is_false_variation(config.get_option("client.showErrorDetails")):
            config.set_option("client.showErrorDetails", "none")

    undo()
    config.on_config_parsed(undo, force_connect=True)


def keep_downloads(seconds: float = 10) -> None:
    """Gives the browser this long to fetch a file that was made for it.

    Streamlit deletes the file once two runs have ended, whoever's they are: in a class, within a tenth of a second.
    """
    unused = unwrap(MediaFileManager._get_inactive_file_ids)  # after a push, this runs again
    since: WeakKeyDictionary[object, float] = WeakKeyDictionary()

    @wraps(unused)
    def long_unused(self: MediaFileManager) -> set[str]:
        now = monotonic()
        return {name for name in unused(self) if now - since.setdefault(self._file_metadata[name], now) > seconds}

    MediaFileManager._get_inactive_file_ids = long_unused  # type: ignore[method-assign]


def remember_theme() -> None:
    """Streamlit works the theme out of its settings again for every run: a fifth of the cost of a small one."""
    populate = unwrap(app_session._populate_theme_msg)  # after a push, this runs again

    @cache
    def theme(section: str) -> CustomThemeConfig:
        populate(message := CustomThemeConfig(), section)
        return message

    @wraps(populate)
    def copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
        if theme(section).ByteSize():
            msg.MergeFrom(theme(section))

    app_session._populate_theme_msg = copy_theme
    config.on_config_parsed(theme.cache_clear, force_connect=True)


def keep_component_values_plain() -> None:
    """Streamlit defines a new class whenever a component's value is read, for triggers and assignments that the app
    does not use. Only a full collection frees those, and with a large class that stops everyone for a second."""
    component_module.make_bidi_component_presenter = lambda *_: None  # type: ignore[attr-defined, assignment]


def add_head_scripts() -> None:
    """Has the server put the scripts of web/head into Streamlit's page, from now on.

    Streamlit has no setting for that page, and on Community Cloud its file cannot be written.
    """
    index = Path(file_util.get_static_dir(), "index.html").resolve()
    scripts = sorted((Path(__file__).parents[1] / "web" / "head").glob("*.js"))
    tags = "".join(f"<script>{script.read_text(encoding='utf-8')}</script>" for script in scripts)
    page = index.read_text(encoding="utf-8").replace("</title>", f"</title>{tags}", 1)
    serve = unwrap(StaticFiles.__call__)  # after a push, this runs again

    @wraps(serve)
    async def serve_with_scripts(self: StaticFiles, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and self.directory == str(index.parent):
            # Without the request's headers, or a browser that has the bare page would be told to keep it.
            found = await self.get_response(self.get_path(scope), {**scope, "headers": []})
            if isinstance(found, FileResponse) and Path(found.path) == index:
                return await HTMLResponse(page, headers={"Cache-Control": "no-cache"})(scope, receive, send)
        return await serve(self, scope, receive, send)  # type: ignore[no-any-return]

    StaticFiles.__call__ = serve_with_scripts  # type: ignore[method-assign]


def serve_folder(name: str, folder: str) -> str:
    """Serves a folder's files, and returns their route relative to the app's address.

    Streamlit's static serving covers one folder, beside the script. Declaring a v1 component serves any folder,
    though the component is never mounted.
    """
    return f"component/{declare_component(name, path=folder).name}"


def component_data(header: object, body: bytes = b"") -> bytes:
    """A line of JSON and then `body`, for `unpack` in web/streamlit.js.

    Streamlit passes bytes on as they are. Given a dict, it would import pandas to search it for data frames.
    """
    return msgspec.json.encode(header) + b"\n" + body


def run_server(script: str, flags: Sequence[str]) -> None:
    """`streamlit run`, in this process. Streamlit's command line has no public entry point in Python."""
    from streamlit.web import cli

    add_head_scripts()
    cli.main(["run", script, *flags], prog_name="streamlit")
