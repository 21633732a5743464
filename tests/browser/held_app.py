"""The app, with work that goes on for as long as a test wishes.

A lasso fit or a cross-validation lasts while the file `fit` or `view` is in the folder
HELD_FOLDER. It adds a line to the file `log` there when it begins, and when it is stopped.
"""

import os
import time
from pathlib import Path

from explorer.charts import paths
from explorer.progress import report
from explorer.ui.app import main

FOLDER = Path(os.environ["HELD_FOLDER"])


def log(event):
    with (FOLDER / "log").open("a") as file:
        print(event, file=file)


def held(work, name):
    def slowly(data, model, *more, **options):
        if model.method == "lasso" and (FOLDER / name).exists():
            log("begun")
            try:
                while (FOLDER / name).exists():
                    report(0.5)
                    time.sleep(0.01)
            except BaseException:
                log("stopped")
                raise
        return work(data, model, *more, **options)

    return slowly


if not hasattr(paths, "is_held"):
    paths.is_held, paths.solve, paths.validate = True, held(paths.solve, "fit"), held(paths.validate, "view")
main()
