"""The browser's side of the page: the modules in web/, mounted as Streamlit components."""

from collections.abc import Callable, Mapping
from itertools import count

import streamlit as st

from explorer.ui.assets import loader
from explorer.ui.workarounds import component_data
from explorer.web_files import text_of

_VERSION, _LOADER = loader()
# Sent with the page, so that it is laid out before any module has loaded.
_PAGE_STYLE = "".join(text_of(name) for name in ("colors.css", "streamlit.css", "page.css"))
# Streamlit finds a component by its name, and after a push two versions are in use.
_mount = st.components.v2.component(f"explorer-{_VERSION}", js=_LOADER, isolate_styles=False)
_channel = st.components.v2.component(f"channel-{_VERSION}", js=_LOADER, isolate_styles=False)
_copyable = st.components.v2.component(f"copyable-{_VERSION}", js=_LOADER, isolate_styles=False)
_progress = st.components.v2.component(f"progress-{_VERSION}", js=_LOADER, isolate_styles=False)
_SERIAL = count()


def start() -> None:
    """Style the page and have the browser begin to load the modules."""
    st.html(f"<style>{_PAGE_STYLE}</style>")
    _mount(key="preload", on_reconnected_change=lambda: None, on_needs_channel_change=lambda: None)


def enlarge() -> None:
    """Enlarges the page for a projector. Type, lines and marks are all sized from the root's font."""
    st.html("<style>html { font-size: max(17px, 1.25vw) !important; --weight: 1.38; }</style>")


def scene(key: str, content: bytes, subject: Mapping[str, object] | None = None, fill: bool = False) -> None:
    """Shows an encoded scene. Every message from it names its `subject`. With `fill`, it takes the height left."""
    _mount(key=key, data=component_data(subject, content), height="stretch" if fill else "content")


def copyable(tag: str, label: str, before: str, after: str) -> None:
    """A text and a button that copies it. The app's address, which only the browser knows, goes between its parts."""
    _copyable(key=label, data=component_data({"tag": tag, "label": label, "before": before, "after": after}))


def progress(news: Mapping[str, object]) -> None:
    """A run sends many of these, and no two elements of a run may have the same key."""
    _progress(key=f"progress {next(_SERIAL)}", data=component_data(news))


def channel(key: str, data: Mapping[str, object], scenes: bytes, on_messages: Callable[[], None]) -> None:
    _channel(key=key, data=component_data(data, scenes), on_outbox_change=on_messages)
