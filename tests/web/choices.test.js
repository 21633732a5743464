import assert from "node:assert/strict";
import { test } from "node:test";
import "./window.js";

const { follow, live } = await import("../../explorer/web/live.js");
const { choose, prepareSoon, scenes, setReady } = await import("../../explorer/web/choices.js");

globalThis.document = { querySelector: () => null };
globalThis.clearTimeout = () => {};
globalThis.setTimeout = (run) => run();

const drawn = (method, intercept) => ({ choices: { method, intercept }, stops: [0, 1], roots: {} });
const CLASSIC = ["ridge", "lasso"].flatMap((method) => [drawn(method, "free"), drawn(method, "penalized")]);
let count = 0;

/** A page with one scene from Python, whose ready scenes have this key. */
function newPage(key, method = "ridge") {
  const shown = drawn(method, "free");
  const subject = { view: "v", slot: "view", last_ack: count, choices: shown.choices, ready: key };
  const page = { root: { isConnected: true, subject }, shown, sent: [], choose() {} };
  const send = (message) => page.sent.push(message) && ++count;
  Object.assign(live, { lam: 1, lastAck: count, lambdaIsDrawn: () => true, send, ask: send });
  page.set = (value) => choose({ closest: () => page.root }, "intercept", value);
  scenes.clear();
  scenes.add(page);
  return page;
}

test("Python is spared drawing only what the ready scenes hold, at a λ that is not about to change", () => {
  setReady("a", CLASSIC);
  const claims = (page) => page.sent.map(({ ready }) => ready);
  let page = newPage("a");
  page.set("penalized");
  live.lambdaIsDrawn = () => false;
  page.set("free");
  assert.deepEqual(claims(page), ["a", ""]);

  // The answer to the first will replace the scene that suits the second.
  page = newPage("a", "elastic");
  page.set("penalized");
  page.set("free");
  assert.deepEqual(claims(page), ["", ""]);
});

test("the scenes pick again when ready ones come", () => {
  let picks = 0;
  follow(newPage("b").root, () => picks++);
  setReady("b", CLASSIC);
  assert.equal(picks, 1);
});

test("ready scenes are asked for on coming back to a tab, and for the elastic net", () => {
  for (const [key, method] of [["c"], ["d"], ["c"], ["c", "elastic"]]) {
    const page = newPage(key, method);
    prepareSoon();
    assert.deepEqual(page.sent, ["prepare"]);
    setReady(key, CLASSIC);
  }
});

test("a server that sends none is asked only twice", () => {
  const page = newPage("e");
  for (let answer = 0; answer < 5; answer++) prepareSoon();
  assert.equal(page.sent.length, 2);
});
