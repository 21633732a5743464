"""The browser's side of the page: the modules in web/, mounted as Streamlit components."""

import json
from collections.abc import Callable, Mapping
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import streamlit as st

from explorer.ui.workarounds import component_data, serve_folder

WEB = Path(__file__).parents[1] / "web"

_ASSETS = {
    "web": serve_folder("web", str(WEB)),
    "plotly": serve_folder("plotly", str(files("plotly") / "package_data")),
    "version": version("plotly"),
    "modules": sorted(file.name for file in WEB.glob("*.js") if file.name != "loader.js"),
    "styles": sorted(file.name for file in (WEB / "styles").iterdir()),
}
_LOADER = f"const ASSETS = {json.dumps(_ASSETS)};\n{(WEB / 'loader.js').read_text(encoding='utf-8')}"
# Sent with the page, so that it is laid out before any module has loaded.
_PAGE_STYLE = "".join((WEB / name).read_text(encoding="utf-8") for name in ("colors.css", "streamlit.css", "page.css"))
_mount = st.components.v2.component("explorer", js=_LOADER, isolate_styles=False)
_channel = st.components.v2.component("channel", js=_LOADER, isolate_styles=False)


def start() -> None:
    """Style the page and have the browser begin to load the modules."""
    st.html(f'<style>{_PAGE_STYLE}</style><h1 class="app-title">Ridge &amp; Lasso Explorer</h1>')
    _mount(key="preload", on_reconnected_change=lambda: None)


def enlarge() -> None:
    """Enlarges the page for a projector. Type, lines and marks are all sized from the root's font."""
    st.html("<style>html { font-size: max(17px, 1.25vw) !important; --weight: 1.38; --around: 15.5rem; }</style>")


def scene(key: str, content: bytes, subject: Mapping[str, object] | None = None) -> None:
    """Shows an encoded scene. Every message from it names its `subject`."""
    _mount(key=key, data=component_data(subject, content))


def channel(key: str, data: Mapping[str, object], on_messages: Callable[[], None]) -> None:
    _channel(key=key, data=component_data(data), on_outbox_change=on_messages)
