"""`ridge-lasso-explorer`: the installed app, from any folder."""

import argparse
from importlib.resources import files


def main() -> None:
    parser = argparse.ArgumentParser(prog="ridge-lasso-explorer", description="Start Ridge & Lasso Explorer.")
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: this computer only")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()

    from explorer.ui.workarounds import run_server  # after parsing, so that --help answers at once

    flags = [f"--server.address={options.host}"]
    flags += [f"--server.port={options.port}"] * (options.port is not None)
    flags += ["--server.headless=true"] * options.no_browser
    run_server(str(files("explorer_app") / "app.py"), flags)
