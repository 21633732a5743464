"""The files that the browser fetches, listed for web/loader.js with the hashes that it checks them by."""

import base64
import hashlib
import json
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.ui.workarounds import serve_folder
from explorer.web_files import MODULES, STYLE, WEB, text_of

_PACKED = TemporaryDirectory(prefix="ridge-lasso-explorer-")


def loader() -> tuple[str, str]:
    """Serves the files. Returns a version that changes with any of them, and the script that loads them.

    Our own go as one file, which a push leaves as it is for the tabs that are still loading.
    """
    script, ours = text_of("loader.js"), json.dumps({"modules": MODULES, "style": STYLE}).encode()
    plotly = Path(str(files("plotly") / "package_data"))
    assets = {"plotly": _entry(serve_folder("plotly", str(plotly)), plotly, "plotly.min.js")}
    version = hashlib.sha256((json.dumps(assets) + script).encode() + ours).hexdigest()[:12]
    Path(_PACKED.name, "explorer.json").write_bytes(ours)
    assets["ours"] = _entry(serve_folder(f"v{version}", _PACKED.name), Path(_PACKED.name), "explorer.json")
    return version, f"const ASSETS = {json.dumps({'version': version, **assets})};\n{script}"


def address(name: str) -> str:
    """Of a file in web/ that the browser fetches only when it is wanted."""
    return _entry(serve_folder("web", str(WEB)), WEB, name)["path"]


def _entry(route: str, folder: Path, name: str) -> dict[str, str]:
    digest = hashlib.sha256((folder / name).read_bytes()).digest()
    return {"path": f"{route}/{name}?v={digest.hex()[:8]}", "integrity": f"sha256-{base64.b64encode(digest).decode()}"}
