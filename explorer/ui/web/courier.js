// Carries messages to Python, in order and without loss, and keeps the visitor's table in this tab.
//
// Streamlit passes on only a widget's latest value, so that value is every message not yet acknowledged.

import { live } from "./live.js";

const SLOT = "ridge-lasso-explorer.table";

let outbox = [];
let count = 0;
let posted = 0;
let session;
let stored;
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

/** Storage can be full, or barred to a page embedded in another site. */
function storage(action) {
  try {
    return action(sessionStorage) ?? true;
  } catch {
    return false;
  }
}

function keep({ version, cells, gone, ...about }) {
  storage((slots) => slots.setItem(`${SLOT}.about`, JSON.stringify(about)));
  if (cells === undefined || version === stored) return;
  stored = version;
  if (cells && storage((slots) => slots.setItem(SLOT, cells))) return;
  storage((slots) => slots.removeItem(SLOT)); // an older copy must not pass for this one
  if (!gone) live.send({ type: "unstored", version });
}

/** A new session starts without the table. It goes first, then whatever the last session never heard. */
function greet(wanted) {
  const cells = storage((slots) => slots.getItem(SLOT) ?? "");
  const about = storage((slots) => JSON.parse(slots.getItem(`${SLOT}.about`)));
  const unheard = outbox.splice(0);
  if (cells || wanted) unheard.unshift({ ...about, type: "restore", cells: cells || "" });
  outbox = unheard.map((message) => ({ ...message, number: ++count }));
  stored = undefined;
  if (outbox.length) post();
}

export default function courier({ data, setStateValue }) {
  setState = setStateValue;
  if (data.session !== session) {
    session = data.session;
    greet(data.wanted);
  }
  const bulky = outbox.some(({ number, cells }) => cells && number <= data.heard);
  live.heard = data.heard;
  outbox = outbox.filter(({ number }) => number > data.heard);
  if (data.table) keep(data.table);
  if (bulky || (posted <= data.heard && outbox.length)) post();
}
