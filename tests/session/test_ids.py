"""tests/web/ids.test.js holds the browser to the same cases."""

import json
from pathlib import Path

import numpy as np
import pytest

from explorer.session.ids import from_runs, to_runs

CASES = json.loads((Path(__file__).parents[1] / "id_run_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["ids"]))
def test_ids_become_runs_and_back(case):
    runs = tuple(map(tuple, case["runs"]))
    assert to_runs(np.array(case["ids"], dtype=np.int64)) == runs
    assert from_runs(runs).tolist() == case["ids"]
