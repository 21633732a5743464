// Carries messages to Python, in order and without loss, and keeps the visitor's tables in this tab.
//
// Streamlit passes on only a widget's latest value, so that value is every message not yet acknowledged.

import { live } from "./live.js";
import { keep, recall } from "./storage.js";

let outbox = [];
let count = 0;
let posted = 0;
let session;
let stored = []; // versions of tables
let setState;

function post() {
  posted = count;
  setState("outbox", { session, stored, messages: outbox });
}

/** Returns the message's number. Moves of a held handle wait for the last answer, and only the newest goes. */
live.send = (message) => {
  const last = outbox.at(-1);
  if (last?.held && last.number > posted) outbox.pop();
  outbox.push({ ...message, number: ++count });
  if (message.type === "lambda") {
    // With λ already in the address, Streamlit adds no step to the browser's history for it.
    const address = new URL(location.href);
    if (address.searchParams.has("lam")) address.searchParams.set("lam", message.lam);
    history.replaceState(history.state, "", address);
  }
  if (!message.held || posted <= live.heard) post();
  return count;
};

addEventListener("popstate", () => live.send({ type: "back", query: location.search }));

/** A new session starts without the tables. They go first, then whatever the last session never heard. */
function greet(wanted) {
  const tables = recall();
  const unheard = outbox.splice(0);
  if (tables.length || wanted) unheard.unshift({ type: "restore", tables });
  outbox = unheard.map((message) => ({ ...message, number: ++count }));
  stored = [];
  if (outbox.length) post();
}

export default function courier({ data: bytes, setStateValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  setState = setStateValue;
  if (data.session !== session) {
    session = data.session;
    greet(data.wanted);
  }
  const restoring = outbox.find(({ type }) => type === "restore");
  const bulky = restoring?.number <= data.heard;
  live.heard = data.heard;
  outbox = outbox.filter(({ number }) => number > data.heard);
  // Until Python has the kept tables back, its list is not the whole truth.
  if (data.tables && (!restoring || bulky)) {
    const fresh = data.tables.filter(({ version }) => !stored.includes(version));
    stored = data.tables.map(({ version }) => version);
    for (const { version } of keep(data.tables, fresh)) live.send({ type: "unstored", version });
  }
  if (bulky || (posted <= data.heard && outbox.length)) post();
}
