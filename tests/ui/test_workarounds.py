"""What explorer/ui/workarounds.py relies on, and that nothing else relies on Streamlit's internals.

`serve_folder` needs a server, so it is in tests/browser/test_streamlit.py, and `run_server` is in test_installed.py.
"""

import ast
import json
import re
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from inspect import unwrap
from pathlib import Path

import pytest
import streamlit as st
from streamlit import config
from streamlit.proto.NewSession_pb2 import NewSession
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime import app_session
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, get_script_run_ctx
from streamlit.testing.v1 import AppTest

from explorer.ui import workarounds

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "explorer"


def run(page):
    """Runs a function as an app. Unlike one given to AppTest itself, it can use the test's variables."""

    def script(page):
        page()

    app = AppTest.from_function(script, args=(page,), default_timeout=60).run()
    assert not app.exception
    return app


def send(app, *states):
    """A message from the browser with these widget values, whatever the page shows by now."""
    assert not app._run(WidgetStates(widgets=states)).exception


def test_streamlit_follows_the_page_that_is_wanted():
    def page():
        shown.extend(workarounds.current_page(["first", "second"], wanted) for wanted in ("", "second", "first"))

    shown = []
    run(page)
    assert shown == ["first", "second", "first"]


def test_a_callback_that_reads_a_value_outlasts_another_click():
    seen = []

    def changed():
        get_script_run_ctx().script_requests.request_rerun(RerunData())
        seen.append(workarounds.widget_value("box"))
        seen.append(st.session_state["box"])

    run(lambda: st.text_input("Box", key="box", on_change=changed)).text_input[0].input("typed").run()
    assert seen == ["typed"]  # if it is there twice, st.session_state has become safe


def test_a_widgets_callback_sees_the_messages_that_came_with_the_click():
    calls = []

    def page():
        channel = st.components.v2.component("channel", js="export default () => {};")
        channel(key="channel", on_outbox_change=lambda: calls.append("the channel's own callback"))
        receive = lambda: calls.append(workarounds.widget_value("channel")["outbox"])  # noqa: E731
        st.button("Act", on_click=workarounds.widget_callback(receive, lambda: calls.append("action")))

    app = run(page)
    message = WidgetState(id=app.get("bidi_component")[0].proto.id, json_value=json.dumps({"outbox": "typed"}))
    send(app, message, WidgetState(id=app.button[0].id, trigger_value=True))
    assert calls == ["typed", "action", "the channel's own callback"]


def test_a_click_in_a_fragments_run_draws_the_whole_page_and_is_counted():
    statuses = []

    @st.fragment
    def fragment():
        st.button("Plain")
        st.button("Wrapped", on_click=workarounds.widget_callback(lambda: None, lambda: None))
        statuses.append(workarounds.run_status())

    run(fragment).button[0].click().run().button[1].click().run()
    assert [(each["page_runs"], each["whole_page"]) for each in statuses] == [(1, True), (1, False), (2, True)]


def test_a_postponed_action_runs_once_after_every_callback():
    calls = []

    def page():
        workarounds.run_postponed()
        st.button("Open", on_click=workarounds.postpone(lambda: calls.append("open")))
        st.text_input("Box", on_change=lambda: calls.append("box"))

    app = run(page)
    send(
        app,
        WidgetState(id=app.button[0].id, trigger_value=True),
        WidgetState(id=app.text_input[0].id, string_value="x"),
    )
    app.run()
    assert calls == ["box", "open"]


@pytest.fixture
def held():
    return {"value": "first", "options": None}


@pytest.fixture
def controlled(held):
    """An app with a text box that shows and changes `held["value"]`."""

    def page():
        key, changed = workarounds.controlled_widget(
            "box", held["value"], lambda text: held.update(value=text.lower()), held["options"]
        )
        st.text_input("Box", held["value"], key=key, on_change=changed)

    return run(page)


def test_a_widget_stays_when_the_visitor_changes_it(held, controlled):
    key = controlled.text_input[0].key
    box = controlled.text_input[0].input("TYPED").run().text_input[0]
    assert (box.key, box.value, held["value"]) == (key, "typed", "typed")


@pytest.mark.parametrize("change", [{"value": "from Python"}, {"options": "others"}])
def test_a_late_message_does_not_undo_a_change_from_elsewhere(held, controlled, change):
    late = WidgetState(id=controlled.text_input[0].id, string_value="late")
    held.update(change)
    expected = held["value"]
    send(controlled.run(), late)
    assert controlled.text_input[0].value == held["value"] == expected


def test_an_upload_is_taken_once_and_freed_and_the_uploader_is_emptied():
    taken, sizes = [], []

    def page():
        key, reset = workarounds.resettable_key("upload")

        def uploaded():
            context, file_id = get_script_run_ctx(), workarounds.widget_value(key).file_id
            for _ in range(2):
                sizes.append(len(context.uploaded_file_mgr.get_files(context.session_id, [file_id])))
                taken.append(workarounds.take_upload(key))
            reset()

        st.file_uploader("File", key=key, on_change=uploaded)

    app = run(page).file_uploader[0].set_value(("table.csv", b"1,2", "text/csv")).run()
    assert not app.exception
    assert (taken[0].name, taken[0].getvalue(), sizes) == ("table.csv", b"1,2", [1, 0])
    assert app.file_uploader[0].value is None


def test_component_data_is_sent_as_it_is_without_loading_pandas():
    script = """
import sys
import streamlit as st
from explorer.ui.workarounds import component_data
st.components.v2.component("scene", js="export default () => {};")(data=component_data({"a": "\\n"}, b"\\0"))
"""
    program = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_string({script!r}, default_timeout=60).run()
print(app.get("bidi_component")[0].proto.bytes, "pandas" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert printed.stdout.split() == [repr(b'{"a":"\\n"}\n\0'), "False"]


def test_streamlit_still_has_every_option_that_we_set():
    def names(table, prefix=""):
        for key, value in table.items():
            yield from names(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]

    ours = set(names(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))))
    current = {name for name, option in config.get_config_options().items() if not option.deprecated}
    assert ours and ours - current == set()


def files_with(pattern, *suffixes):
    files = [file for file in PACKAGE.rglob("*") if file.suffix in suffixes]
    return {file.relative_to(PACKAGE).as_posix() for file in files if re.search(pattern, file.read_text("utf-8"))}


def test_only_the_workarounds_use_streamlits_internals():
    internals = r"(from|import) streamlit\.(?!typing\b)|\bst\.(_|runtime|web|proto|elements|config\b|components\.v1)"
    assert files_with(internals, ".py") == {"ui/workarounds.py"}
    assert files_with(r"\bsession_state\b", ".py") == {"ui/workarounds.py", "ui/state.py", "ui/release.py"}


def test_only_the_workarounds_name_streamlits_markup():
    markup = r"st-key-|st-emotion|data-test|dataset\.test|data-stale|data-baseweb|\bst[A-Z][a-z]|setStateValue"
    assert files_with(markup, ".js", ".css", ".html", ".py") == {"web/streamlit.js", "web/streamlit.css"}


def test_every_widgets_callback_goes_through_act():
    callbacks = [
        ast.unparse(node.value)
        for file in (PACKAGE / "ui").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.keyword) and node.arg in ("on_click", "on_change")
    ]
    assert callbacks
    assert [each for each in callbacks if not each.startswith("act(") and each != "'ignore'"] == []


def test_work_is_stopped_by_a_click_and_sees_a_message_that_waits_for_it():
    seen = []

    def page():
        if seen:
            return
        seen.append(workarounds.held_back_value("channel"))
        channel = st.components.v2.component("channel", js="export default () => {};")
        channel(key="channel", on_outbox_change=lambda: None)
        context = get_script_run_ctx()
        (identity,) = context.shared.widget_ids_this_run.snapshot()
        states = WidgetStates(widgets=[WidgetState(id=identity, json_value='{"outbox": "typed"}')])
        context.script_requests.request_rerun(RerunData(widget_states=states, fragment_id="fragment"))
        workarounds.stop_if_overtaken()
        seen.append(workarounds.held_back_value("channel"))
        context.script_requests.request_rerun(RerunData())
        workarounds.stop_if_overtaken()
        seen.append("not stopped")

    run(page)
    assert seen == [None, {"outbox": "typed"}]


def test_a_download_outlasts_other_visitors_runs_but_not_for_long(monkeypatch):
    workarounds.keep_downloads(10)
    storage = MemoryMediaFileStorage("/media")
    files = MediaFileManager(storage)
    name = files.execute_deferred(files.add_deferred(lambda: b"x,y", "text/csv", "here", "table.csv"))
    for now, kept in ((0, True), (9, True), (11, False)):
        monkeypatch.setattr(workarounds, "monotonic", lambda now=now: now)
        for _ in range(3):
            files.remove_orphaned_files()
        assert any(file in name for file in storage._files_by_id) == kept


def test_the_remembered_theme_is_streamlits_own_and_follows_the_settings(monkeypatch):
    own = unwrap(app_session._populate_theme_msg)
    monkeypatch.setattr(app_session, "_populate_theme_msg", own)
    workarounds.remember_theme()
    for section in ("theme", "theme.dark", "theme.sidebar"):
        ours, theirs = NewSession(), NewSession()
        app_session._populate_theme_msg(ours.custom_theme, section)
        own(theirs.custom_theme, section)
        assert ours == theirs
    config.get_config_options(force_reparse=True, options_from_flags={"theme.baseFontSize": 21})
    app_session._populate_theme_msg(ours.custom_theme)
    config.get_config_options(force_reparse=True)
    assert ours.custom_theme.base_font_size == 21


def test_a_run_is_surrounded_with_its_callbacks(monkeypatch):
    @contextmanager
    def around():
        calls.append("before")
        yield
        calls.append("after")

    calls = []
    app = run(lambda: st.button("Act", on_click=lambda: calls.append("callback")))
    monkeypatch.setattr(ScriptRunner, "_run_script", ScriptRunner._run_script)
    workarounds.surround_runs(around)
    app.button[0].click().run()
    assert calls == ["before", "callback", "after"]


def test_reading_a_components_value_defines_no_class():
    def page():
        st.components.v2.component("channel", js="export default () => {};")(key="channel")
        kinds.update(type(workarounds.widget_value("channel")) for _ in range(2))

    kinds = set()
    workarounds.keep_component_values_plain()
    run(page)
    assert [issubclass(kind, dict) for kind in kinds] == [True]
