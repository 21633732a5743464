import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def node():
    """Runs Node.js in this folder and returns its output. The test fails if Node does."""
    path = shutil.which("node")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Node.js 18 or later is not installed (on Debian: apt install nodejs)")

    def run(*arguments, stdin=b""):
        done = subprocess.run([path, *arguments], input=stdin, capture_output=True, cwd=Path(__file__).parent)
        if done.returncode:
            pytest.fail((done.stdout + done.stderr).decode(), pytrace=False)
        return done.stdout.decode()

    return run
