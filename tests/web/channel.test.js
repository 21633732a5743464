import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyStorage, listeners } from "./window.js";

const { beginTyping, live } = await import("../../explorer/web/live.js");

let loads = 0;

/** Loads the channel as a new page would, and gives it Python's first answer. */
async function loadPage(first) {
  Object.assign(live, { outbox: [], lastAck: 0 });
  const { receive, repeatIfOverdue, saveEarly, send } = await import(`../../explorer/web/channel.js?${loads++}`);
  const posts = [];
  const usual = { session: "first", last_ack: 0, view: "view", table: "table", dataset: "longley" };
  const answer = (fields, redraw) =>
    receive({ ...usual, ...fields }, { redraw, transmit: (post) => posts.push(structuredClone(post)) });
  answer(first);
  const posted = (field) => posts.map(({ messages }) => messages.map((message) => message[field]));
  return { send, repeatIfOverdue, saveEarly, answer, posts, posted };
}

function newTab(first) {
  emptyStorage();
  return loadPage(first);
}

const keep = (cells) => ({ tables: [{ tag: "mine", version: "v1", cells }], files: {} });

test("each post repeats the messages that are not yet acknowledged", async () => {
  const { send, answer, posted } = await newTab();
  send({ type: "a" });
  send({ type: "b" });
  answer({ last_ack: 1 });
  send({ type: "c" });
  assert.deepEqual(posted("number"), [[1], [1, 2], [2, 3]]);
});

test("a post without an answer is repeated, ever more rarely, and a long one only after time to arrive", async (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const { send, repeatIfOverdue, answer, posts } = await newTab();
  const repeatsUntil = (end) => {
    for (; now < end; now += 50) repeatIfOverdue();
    return posts.splice(0).map(({ repeats }) => repeats);
  };
  send({ type: "a" });
  assert.deepEqual(repeatsUntil(10_000), [0, 1, 2, 3]);
  answer({ last_ack: 1 });
  assert.deepEqual(repeatsUntil(60_000), []);
  send({ type: "paste", text: "1".repeat(500_000) });
  assert.deepEqual(repeatsUntil(100_000), [0]);
});

test("a bulky message, and all after it, wait until its announcement is acknowledged", async () => {
  const { send, answer, posted } = await newTab();
  send({ type: "paste", text: "1".repeat(2 ** 20) });
  send({ type: "undo" });
  answer({ last_ack: 1 });
  assert.deepEqual(posted("type"), [["announce"], ["announce"], ["paste", "undo"]]);
});

test("a drag posts only its newest move, and only once the last is acknowledged", async () => {
  const { send, answer, posted } = await newTab();
  for (const x of [1, 2, 3]) send({ type: "set_point", x, held: true });
  assert.deepEqual(posted("x"), [[1]]);
  answer({ last_ack: 1 });
  send({ type: "set_point", x: 4, held: true });
  send({ type: "set_point", x: 5, held: false });
  assert.deepEqual(posted("x"), [[1], [3], [3, 5]]);
});

test("what is being typed goes before any message but a request for cells", async () => {
  const { send, posted } = await newTab();
  beginTyping({}, () => send({ type: "set_cells" }));
  send({ type: "show_cells" });
  send({ type: "undo" });
  assert.deepEqual(posted("type").at(-1), ["show_cells", "set_cells", "undo"]);
});

test("a lost page is asked for again", async () => {
  const { answer, posted } = await newTab();
  answer({}, true);
  assert.deepEqual(posted("type"), [["redraw"]]);
});

test("a new session gets the tables, then the unacknowledged messages under its own names", async () => {
  const { send, answer, posts } = await newTab({ keep: keep("1,2") });
  send({ type: "set_cells", table: "table", view: "view" });
  send({ type: "set_cells", table: "mine", view: "older" });
  answer({ session: "second", view: "new view", table: "new table" });
  assert.equal(posts.at(-1).session, "second");
  assert.deepEqual(posts.at(-1).messages, [
    { type: "restore", tables: [{ tag: "mine", cells: "1,2" }], files: {}, number: 3 },
    { type: "set_cells", table: "new table", view: "new view", number: 4 },
    { type: "set_cells", table: "mine", view: "older", number: 5 },
  ]);
});

test("an edit is not moved to a different dataset in a new session", async () => {
  const { send, answer, posted } = await newTab();
  send({ type: "set_cells", table: "table" });
  answer({ session: "second", table: "new table", dataset: "diabetes" });
  assert.deepEqual(posted("table").at(-1), ["table"]);
});

test("a session that has no tables yet does not empty the tab's storage", async () => {
  await newTab({ keep: keep("1,2") });
  await loadPage({ session: "second", keep: { tables: [], files: {} } });
  const { posted } = await loadPage({ session: "third" });
  assert.deepEqual(posted("tables"), [[[{ tag: "mine", cells: "1,2" }]]]);
});

test("edits outlast a reload, once, and other messages do not", async () => {
  const { send } = await newTab();
  send({ type: "set_cells", table: "table" });
  send({ type: "slide_lambda" });
  listeners.pagehide();
  assert.deepEqual((await loadPage({ session: "second", table: "new table" })).posted("table"), [["new table"]]);
  assert.deepEqual((await loadPage({ session: "third" })).posts, []);
});

test("an edit that slow work has stored is not made again after a reload", async () => {
  const { send, saveEarly } = await newTab();
  send({ type: "set_point", table: "mine" });
  send({ type: "set_cells", table: "mine" });
  saveEarly({ session: "first", last_ack: 1, keep: keep("1,2") });
  listeners.pagehide();
  assert.deepEqual((await loadPage({ session: "second" })).posted("type"), [["restore", "set_cells"]]);
});

test("slow work does not empty the tab's storage before its session has the tables", async () => {
  await newTab({ keep: keep("1,2") });
  const { saveEarly } = await loadPage({ session: "second" });
  for (const session of ["second", "third"]) saveEarly({ session, last_ack: 0, keep: { tables: [], files: {} } });
  assert.deepEqual((await loadPage({ session: "third" })).posted("tables"), [[[{ tag: "mine", cells: "1,2" }]]]);
});

test("Python is told at once that a large table is stored, but not a small one", async () => {
  assert.deepEqual((await newTab({ keep: keep("1") })).posts, []);
  assert.deepEqual((await newTab({ keep: keep("1".repeat(30_000)) })).posts[0].stored, ["v1"]);
});
