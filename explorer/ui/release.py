"""Which version of the code serves a visitor, when a push copies new files into the running app.

A new session gets the files as they are now, Python and JavaScript alike. An open one keeps the code that it began
with, and so all its state. Only this module and app.py need a restart to change.
"""

import importlib
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import streamlit as st

_PACKAGE = Path(__file__).parents[1]
_STILL = 1.0  # seconds without a change, after which a push is taken to be complete
_LOCK = threading.Lock()


def _files() -> set[tuple[Path, int, int]]:
    try:
        found = {file: file.stat() for file in _PACKAGE.rglob("[!.]*.*") if "__pycache__" not in file.parts}
    except FileNotFoundError:  # removed just now
        return set()
    return {(file, stat.st_mtime_ns, stat.st_size) for file, stat in found.items()}


_loaded = _files()


def main() -> None:
    if "main" not in st.session_state:
        st.session_state["main"] = _newest_main()
    st.session_state["main"]()


def _newest_main() -> Callable[[], None]:
    global _loaded
    with _LOCK:
        before = _loaded
        while (now := _files()) != _loaded:
            _loaded = now
            time.sleep(_STILL)
        if _loaded != before:
            for name in [*sys.modules]:
                if name.partition(".")[0] == _PACKAGE.name and name != __name__:
                    del sys.modules[name]
            importlib.invalidate_caches()
        from explorer.ui import app

    return app.main
