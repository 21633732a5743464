// tests/session/test_ids.py holds Python to the same cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRuns, inRuns, toRuns } from "../../explorer/web/grid/ids.js";

const cases = JSON.parse(readFileSync(new URL("../id_run_cases.json", import.meta.url)));

for (const { ids, runs } of cases) {
  test(`ids [${ids}] become runs and back`, () => {
    assert.deepEqual(toRuns(ids), runs);
    assert.deepEqual(fromRuns(runs), ids);
    for (const id of ids.flatMap((id) => [id - 1, id, id + 1])) assert.equal(inRuns(runs, id), ids.includes(id));
  });
}
