import os
import subprocess
import sys

import psutil

from tests.browser.harness import ROOT, Server


def test_the_installed_command_serves_the_same_app_from_any_folder(new_tab, tmp_path, monkeypatch):
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, ROOT], check=True)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    command = next(site.glob("*/ridge-lasso-explorer*"))
    with Server(command=[command, "--no-browser"], folder=tmp_path) as server:
        listening = [each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        tab = new_tab(server.url).open("?data=penguins&edit=1")
        tab.shows("20MB per file")
        assert tab.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
        assert any(os.fspath(site) in part for part in psutil.Process(server.process.pid).cmdline())
        tab.page.goto("about:blank")
