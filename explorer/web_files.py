"""The browser's code in web/, as the app and the offline page both pack it. Read once, as a push can replace it."""

import posixpath
import re
from pathlib import Path

WEB = Path(__file__).with_name("web")


def text_of(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _module(name: str) -> str:
    """With each import named by its path from web/, for the browser to put an address in its place."""

    def from_web(imported: re.Match[str]) -> str:
        return f'from "{posixpath.normpath(posixpath.join(posixpath.dirname(name), imported[1]))}"'

    return re.sub(r'from "(\..+\.js)"', from_web, text_of(name))


def _names(pattern: str) -> list[str]:
    return sorted(file.relative_to(WEB).as_posix() for file in WEB.glob(pattern))


MODULES = {name: _module(name) for name in _names("**/*.js") if not name.startswith(("head/", "loader"))}
STYLE = "".join(map(text_of, _names("styles/*.css")))
