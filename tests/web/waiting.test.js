import assert from "node:assert/strict";
import { test } from "node:test";
import "./window.js";

const { live } = await import("../../explorer/web/live.js");
const { OUTDATED, Waiting } = await import("../../explorer/web/waiting.js");

/** A page with a clock that moves only in `after`, which returns what is out of date then, or false if no sign shows. */
function newPage() {
  let [now, count] = [1, 0];
  const waiting = new Waiting(() => now);
  const status = (trouble) => waiting.status(trouble, (outdated) => outdated > OUTDATED.scripts);
  const send = (type, more) => {
    live.outbox.push({ type, number: ++count, ...more });
    status();
    return count;
  };
  Object.assign(live, { outbox: [], heard: 0, ask: send, lambdaIsDrawn: () => true });
  return {
    waiting,
    send,
    status,
    click: (more) => waiting.clicked(OUTDATED.everything, { alone: true, ...more }),
    answer(number, wholePage = true) {
      Object.assign(live, { heard: number, outbox: live.outbox.filter((message) => message.number > number) });
      waiting.heard({ wholePage });
    },
    after(time) {
      now += time;
      return Boolean(status()?.late) && status().outdated;
    },
  };
}

test("nothing shows for half a second", () => {
  const { click, answer, after, status } = newPage();
  click();
  assert.deepEqual([after(499), after(1)], [false, OUTDATED.everything]);
  answer(0);
  assert.equal(status(), null);
  assert.deepEqual(live.outbox, []);
});

test("a long drag whose moves are each answered in time shows nothing, and recovers from one that is not", () => {
  const { send, answer, after } = newPage();
  const shown = [];
  let last = send("set_point", { held: true });
  for (const delay of [200, 200, 200, 600, 200]) {
    shown.push(after(delay));
    const next = send("set_point", { held: true });
    answer(last);
    last = next;
  }
  assert.deepEqual(shown, [false, false, false, OUTDATED.everything, false]);
});

test("a late page does not look current between two answers", () => {
  const { send, answer, after } = newPage();
  send("set_cells");
  after(600);
  send("set_cells");
  answer(1);
  assert.equal(after(10), OUTDATED.everything);
});

test("a λ counts only if the charts lack it", () => {
  const { send, after } = newPage();
  send("slide_lambda");
  assert.equal(after(5000), false);
  live.lambdaIsDrawn = () => false;
  assert.equal(after(0), OUTDATED.everything);
});

test("a click that follows anything else waits for the answer to a later message", () => {
  const { send, click, answer, after } = newPage();
  send("type_number");
  click();
  answer(1);
  assert.deepEqual([live.outbox[0].type, after(500)], ["ping", OUTDATED.everything]);
  answer(2, false);
  assert.equal(after(0), false);
});

test("a click that left with a message stops the work that holds both back", () => {
  const { waiting, send, click } = newPage();
  send("slide_lambda");
  click({ withMessage: true });
  waiting.heard({ wholePage: true, work: {} });
  assert.equal(live.outbox.at(-1).type, "redraw");
});

test("work is said to go on only while Python says so", () => {
  const { waiting, status, after } = newPage();
  waiting.heard({ wholePage: true, work: { doing: "Computing", done: 0.4 } });
  assert.equal(after(300), OUTDATED.everything);
  assert.deepEqual([status().doing, status().done], ["Computing", 0.4]);
  assert.match(status("offline").doing, /connection/);
  after(3000);
  assert.deepEqual([status().doing, status().done], ["Waiting for the server", null]);
});
