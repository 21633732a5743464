// Carries messages to Python, in order and without loss, and keeps the visitor's tables in this tab.
//
// Streamlit passes on only a widget's latest value, so that value is every message not yet acknowledged.

import { limitUploads } from "./clicks.js";
import { commitTyping, live } from "./live.js";
import { keep, recall, setAside, takeAside } from "./storage.js";

const BULKY = 20_000; // characters

let count = 0;
let posted = 0;
let last = takeAside(); // Python's last answer
let stored = []; // versions of tables, and digests of files
let setState;

function post() {
  posted = count;
  setState("outbox", { session: last.session, stored, messages: live.outbox });
}

function enqueue(message) {
  const waiting = live.outbox.at(-1);
  if (waiting?.held && waiting.number > posted) live.outbox.pop();
  live.outbox.push({ ...message, number: ++count });
  if (!message.held || posted <= live.lastAck) post();
  return count;
}

/** Returns the message's number. Moves of a held handle wait for the last answer, and only the newest goes. */
live.send = (message) => {
  if (message.type !== "show_cells") commitTyping();
  if (message.type === "slide_lambda") {
    // With λ already in the address, Streamlit adds no step to the browser's history for it.
    const address = new URL(location.href);
    if (address.searchParams.has("lam")) address.searchParams.set("lam", message.lam);
    history.replaceState(history.state, "", address);
  }
  return enqueue(message);
};

addEventListener("popstate", () => live.send({ type: "back", query: location.search }));

// Edits that a reload overtakes are sent again after it.
addEventListener("pagehide", () => {
  commitTyping();
  const { table, dataset } = last;
  setAside({ table, dataset, edits: live.outbox.filter((message) => message.table && !message.held) });
});

/** A new session starts without the tables. They go first, then whatever the last session never heard. */
function greet(before, now) {
  const kept = recall();
  // The new session has opened the same address, but has its own names for the view and for a bundled dataset.
  const sameDataset = now.dataset && now.dataset === before.dataset;
  const unheard = [...(before.edits ?? []), ...live.outbox]
    .filter(({ type }) => type !== "restore")
    .map((message) => ({
      ...message,
      ...(message.view === before.view && { view: now.view }),
      ...(message.table === before.table && sameDataset && { table: now.table }),
    }));
  if (kept.tables.length || now.wanted) unheard.unshift({ type: "restore", ...kept });
  live.outbox = unheard.map((message) => ({ ...message, number: ++count }));
  stored = [];
  if (live.outbox.length) post();
}

/** True if Python should hear at once that the tab has them, or it would send them with every answer. */
function store({ tables, files }) {
  const fresh = tables.filter(({ version }) => !stored.includes(version));
  const freshFiles = Object.entries(files).filter(([digest]) => !stored.includes(digest));
  stored = tables.flatMap(({ version, file }) => (file ? [version, file.digest] : [version]));
  for (const { version } of keep(tables, fresh, freshFiles)) enqueue({ type: "not_stored", version });
  return [...fresh.map(({ cells }) => cells), ...freshFiles.map(([, text]) => text)].some(
    (text) => text.length > BULKY,
  );
}

export default function channel({ data: bytes, setStateValue }) {
  const [before, data] = [last, JSON.parse(new TextDecoder().decode(bytes))];
  [last, setState] = [data, setStateValue];
  if (data.session !== before.session) greet(before, data);
  limitUploads(data.largest_file);
  const restoring = live.outbox.find(({ type }) => type === "restore");
  const restored = restoring?.number <= data.last_ack;
  live.lastAck = data.last_ack;
  live.outbox = live.outbox.filter(({ number }) => number > data.last_ack);
  // Until Python has the kept tables back, its list is not the whole truth.
  const whole = !restoring || restored;
  const bulky = whole && data.keep && store(data.keep);
  // Streamlit drops the end of a run that is just over when the next begins, so the page may never have come.
  if (!data.with_page && data.drawing !== before.drawing) enqueue({ type: "redraw" });
  if (restored || bulky || (posted <= data.last_ack && live.outbox.length)) post();
  live.snapshot = data.grid;
  live.onAnswer();
}
