// The browser's history, which only this module writes. One navigation is one entry.
//
// A link, a tab or a switch adds its entry at once, so that Back is right however slow the server is, and Python's
// answer only completes that entry. Any other change gets its entry when Python's answer has a new address.

import { appPath, keepFragment, pageOf, watchAddress } from "./address.js";
import { send } from "./channel.js";
import { commitTyping, live } from "./live.js";

const AHEAD_OF_PYTHON = ["navigate", "choose", "slide_lambda", "fragment", "restore"];
const FRAME_KEYS = ["embed", "embed_options"];

let session;
let incomplete = false; // the current entry waits for Python's version of it

const here = () => new URL(location.href);

/** Adds or replaces an entry, unless it is the current one. */
function write(method, { pathname, searchParams }) {
  const same = pathname === location.pathname && `${searchParams}` === `${here().searchParams}`;
  if (!same) History.prototype[method].call(history, null, "", pathname + `?${searchParams}`.replace(/\?$/, ""));
  keepFragment();
  return !same;
}

/** A link such as "lessons?step=2" as a whole address, with the keys that a course page's frame has added. */
function resolve(link) {
  const address = new URL(appPath() + link, location.href);
  for (const [key, value] of here().searchParams) if (FRAME_KEYS.includes(key)) address.searchParams.append(key, value);
  return address;
}

function tellPython(query, fragment) {
  incomplete = true;
  send({ type: "navigate", page: pageOf(location), query, fragment });
}

/** Follows a link to one of the app's pages. Without a query, Explore and Practice open as they were left. */
export function go(link) {
  const address = resolve(link);
  const page = pageOf(address);
  if (!link.includes("?") && page === pageOf(location) && page !== "lessons") return;
  commitTyping();
  if (write("pushState", address)) tellPython(new URL(link, location.href).search, "");
}

/** Sends a message. A choice is an entry of its own, and Back skips over moves of the slider. */
export function sendAndRecord(message) {
  const number = send(message);
  const [method, key, value] =
    { choose: ["pushState", message.setting, message.value], slide_lambda: ["replaceState", "lam", message.lam] }[
      message.type
    ] ?? [];
  if (!method || pageOf(location) !== "explore") return number;
  const address = here();
  address.searchParams.set(key, value);
  write(method, address);
  incomplete = true;
  return number;
}

/** Takes in the address of one of Python's answers, unless the visitor has moved on since. */
export function showAddress({ address, last_ack, session: id }) {
  incomplete ||= id !== session;
  session = id;
  const overtaken = live.outbox.some(({ type, number }) => number > last_ack && AHEAD_OF_PYTHON.includes(type));
  if (typeof address !== "string" || overtaken) return;
  write(incomplete ? "replaceState" : "pushState", resolve(address));
  incomplete = false;
}

let followed = false; // a link, by the last click

addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("[data-go]")?.dataset.go;
    // The second half of a double click on a link would press whatever the new page has put there.
    if (followed && event.detail > 1 && link === undefined) event.stopPropagation();
    followed = link !== undefined;
  },
  true,
);

addEventListener("click", (event) => {
  const link = event.target.closest?.("[data-go]")?.dataset.go;
  if (link === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link);
});

watchAddress(tellPython);
