"""The files that the browser fetches, listed for web/loader.js with the hashes that it checks them by."""

import base64
import hashlib
import json
from importlib.resources import files
from pathlib import Path

from explorer.ui.workarounds import serve_folder

WEB = Path(__file__).parents[1] / "web"


def loader() -> tuple[str, str]:
    """Serves the files. Returns a version that changes with any of them, and the script that loads them."""
    plotly, web = Path(str(files("plotly") / "package_data")), serve_folder("web", str(WEB))
    ours = sorted({*WEB.glob("*.js"), *WEB.glob("styles/*.css")} - {WEB / "loader.js"})
    assets = {
        "plotly": _entry(serve_folder("plotly", str(plotly)), plotly, "plotly.min.js"),
        "files": {name: _entry(web, WEB, name) for name in (file.relative_to(WEB).as_posix() for file in ours)},
    }
    script = (WEB / "loader.js").read_text(encoding="utf-8")
    version = hashlib.sha256((json.dumps(assets) + script).encode()).hexdigest()[:12]
    return version, f"const ASSETS = {json.dumps({'version': version, **assets})};\n{script}"


def address(name: str) -> str:
    """Of a file in web/ that the browser fetches only when it is wanted."""
    return _entry(serve_folder("web", str(WEB)), WEB, name)["path"]


def _entry(route: str, folder: Path, name: str) -> dict[str, str]:
    digest = hashlib.sha256((folder / name).read_bytes()).digest()
    return {"path": f"{route}/{name}?v={digest.hex()[:8]}", "integrity": f"sha256-{base64.b64encode(digest).decode()}"}
