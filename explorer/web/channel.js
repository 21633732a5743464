// Carries messages to Python, in order and without loss, and keeps the visitor's tables in this tab.
//
// Only the latest post is sure to arrive, so each holds every message not yet acknowledged.

import { keepFragment, readFragment } from "./address.js";
import { commitTyping, live } from "./live.js";
import { keep, recall, saveUnsent, takeUnsent } from "./storage.js";

const BULKY = 20_000; // characters
const ANNOUNCED = 2 ** 20; // characters
const OVERDUE = 1000; // ms after a post has arrived, doubling with each repeat
const SLOWEST = 10; // characters in a ms, on a poor connection

let count = 0;
let posted = 0;
let repeats = 0;
let overdueAt = Infinity;
let last = takeUnsent(); // Python's last answer
let stored = []; // versions of tables, and digests of files
let savedUpTo = 0; // the last message whose edit the stored tables hold, ahead of its acknowledgement
let transmit;

const unsaved = () => live.outbox.filter(({ table, number }) => !table || number > savedUpTo);

function post(again = 0) {
  const announcement = live.outbox.find(({ type }) => type === "announce");
  posted = announcement?.number ?? count;
  const outbox = { session: last.session, stored, messages: live.outbox.filter(({ number }) => number <= posted) };
  const size = JSON.stringify(outbox).length;
  [repeats, overdueAt] = [again, performance.now() + (OVERDUE + size / SLOWEST) * 2 ** again];
  transmit?.({ ...outbox, repeats }); // Python hears only of a post that differs from the last
}

/** For when Python is idle. Streamlit can lose a post that comes as one run gives way to the next. */
export function repeatIfOverdue() {
  if (live.outbox.length && performance.now() > overdueAt) post(repeats + 1);
}

/** A class that sends large tables all at once would fill the server, so each waits until Python asks for it. */
function numbered(message) {
  const messages = JSON.stringify(message).length > ANNOUNCED ? [{ type: "announce" }, message] : [message];
  return messages.map((each) => ({ ...each, number: ++count }));
}

function enqueue(message) {
  const waiting = live.outbox.at(-1);
  if (waiting?.held && waiting.number > posted) live.outbox.pop();
  live.outbox.push(...numbered(message));
  if (!message.held || posted <= live.lastAck) post();
  live.onWait();
  return count;
}

live.ask = (type) => enqueue({ type });

/** Returns the message's number. Moves of a held handle wait for the last answer, and only the newest goes. */
export function send(message) {
  if (message.type !== "show_cells") commitTyping();
  return enqueue(message);
}

// Edits that a reload overtakes are sent again after it.
addEventListener("pagehide", () => {
  commitTyping();
  const { table, dataset } = last;
  saveUnsent({ table, dataset, edits: unsaved().filter((message) => message.table && !message.held) });
});

/** A new session starts without the tables. They go first, then whatever the last session did not acknowledge. */
function resendToNewSession(before, now) {
  const kept = recall();
  // The new session has opened the same address, but has its own names for the view and for a bundled dataset.
  const sameDataset = now.dataset && now.dataset === before.dataset;
  const unacknowledged = [...(before.edits ?? []), ...unsaved()]
    .filter(({ type }) => !["restore", "fragment", "announce"].includes(type))
    .map((message) => ({
      ...message,
      ...(message.view === before.view && { view: now.view }),
      ...(message.table === before.table && sameDataset && { table: now.table }),
    }));
  if (now.fragment === null) unacknowledged.unshift({ type: "fragment", text: readFragment() });
  if (kept.tables.length || now.table_missing) unacknowledged.unshift({ type: "restore", ...kept });
  live.outbox = unacknowledged.flatMap(numbered);
  stored = [];
  if (live.outbox.length) post();
}

const freshIn = ({ tables, files }) => [
  tables.filter(({ version }) => !stored.includes(version)),
  Object.entries(files).filter(([digest]) => !stored.includes(digest)),
];

/** Stores the tables. True if they are bulky: Python sends them with every answer until told that they are stored. */
function store({ tables, files }) {
  const [fresh, freshFiles] = freshIn({ tables, files });
  stored = tables.flatMap(({ version, file }) => (file ? [version, file.digest] : [version]));
  for (const { version } of keep(tables, fresh, freshFiles)) enqueue({ type: "not_stored", version });
  return [...fresh.map(({ cells }) => cells), ...freshFiles.map(([, text]) => text)].some(
    (text) => text.length > BULKY,
  );
}

/** Takes in an answer from Python. `options.transmit` posts to Python, and `options.redraw` asks for the page again. */
export function receive(data, options) {
  const before = last;
  [last, transmit] = [data, options.transmit];
  if (data.session !== before.session) resendToNewSession(before, data);
  const restoring = live.outbox.find(({ type }) => type === "restore");
  const restored = restoring?.number <= data.last_ack;
  live.lastAck = data.last_ack;
  live.outbox = live.outbox.filter(({ number }) => number > data.last_ack);
  // Until Python has the kept tables back, its list of tables is incomplete.
  const complete = !restoring || restored;
  const bulky = complete && data.keep && store(data.keep);
  if (options.redraw) enqueue({ type: "redraw" });
  if (restored || bulky || (posted <= data.last_ack && live.outbox.length)) post();
  keepFragment(data.fragment);
  hear(data.last_ack, data.grid);
}

/** Stores what slow work sends ahead of its answer, so that a reload need not wait for that. The answer repeats it. */
export function saveEarly(data) {
  keepFragment(data.fragment);
  const restoring = live.outbox.some(({ type, number }) => type === "restore" && number > data.last_ack);
  if (!data.keep || data.session !== last.session || restoring) return;
  keep(data.keep.tables, ...freshIn(data.keep));
  savedUpTo = data.last_ack;
}

/** Takes in the grid's table as it is after the message of this number. Slow work sends it ahead of the answer. */
export function hear(number, snapshot) {
  live.heard = Math.max(live.heard, number);
  live.snapshot = snapshot;
  live.onAnswer();
}
