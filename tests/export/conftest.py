import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def rscript():
    """The path of an Rscript that has glmnet."""
    path = shutil.which("Rscript")
    probe = 'quit(status = !nzchar(system.file(package = "glmnet")))'
    if not path or subprocess.run([path, "-e", probe], check=False).returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("R with glmnet is not installed (on Debian: apt install r-cran-glmnet)")
    return path
