// Everything in the browser that depends on Streamlit's markup or behaviour. The offline page does not run it.
//
// streamlit.css has the styles, and ui/workarounds.py is Python's side. tests/browser/test_streamlit.py checks what
// each part relies on, and that every selector here matches the running app.

import { pageOf } from "./address.js";
import { hear, receive, repeatIfOverdue, saveEarly } from "./channel.js";
import { prepareSoon, scenes, setReady } from "./choices.js";
import { copyText } from "./clipboard.js";
import { decode } from "./decode.js";
import { scrollToTop } from "./dom.js";
import { sendAndRecord, showAddress } from "./history.js";
import { commitTyping, live } from "./live.js";
import { render } from "./scene.js";
import { showCopyable } from "./share.js";
import { needsPage, OUTDATED, Waiting } from "./waiting.js";
import { WaitingSign } from "./waiting-sign.js";

const app = document.querySelector(".stApp");

// Components

/** Streamlit calls this, through loader.js, whenever one of the components in ui/components.py has new data. */
export function mount({ name, data, parentElement, setStateValue }) {
  if (!data) return runOnReconnection(setStateValue);
  const { header, body } = unpack(data);
  if (name === "copyable") return showCopyable(parentElement, header);
  if (name === "progress") return mountProgress(header);
  return name === "channel" ? mountChannel(header, body, setStateValue) : mountScene(parentElement, header, body);
}

/** The inverse of `component_data` in ui/workarounds.py. */
function unpack(bytes) {
  const lineEnd = bytes.indexOf(10);
  return {
    header: JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd))),
    body: bytes.subarray(lineEnd + 1),
  };
}

function mountScene(parentElement, subject, data) {
  const { root, dispose } = render(parentElement, decode(data), subject);
  // Streamlit also calls this clean-up for a scene that stays, if newer data came while the scene was being mounted.
  return () => setTimeout(() => root.isConnected || dispose());
}

let pageRuns;
let sceneRuns;
let session;
let lastAck;
let drawnPage = pageOf(location);

function mountChannel(answer, body, setStateValue) {
  // The count rose in a run whose output Streamlit dropped: see `run_status` in ui/workarounds.py.
  const { whole_page, page_runs, with_scenes, scene_runs } = answer.run;
  const redraw = !whole_page && (page_runs !== pageRuns || (!with_scenes && scene_runs !== sceneRuns));
  sceneRuns = scene_runs;
  // The same answer is mounted again when the theme changes.
  const fresh = answer.run.page_runs !== pageRuns || answer.session !== session || answer.last_ack !== lastAck;
  [pageRuns, session, lastAck] = [answer.run.page_runs, answer.session, answer.last_ack];
  largestFile = answer.largest_file;
  if (live.outbox.some(({ type, number }) => type === "navigate" && number <= answer.last_ack)) startAtTop();
  if (fresh) showScenes(answer.scenes, body);
  prepareSoon();
  receive(answer, { redraw, transmit: (outbox) => ownRequest(() => setStateValue("outbox", outbox)) });
  showAddress(answer);
  if (!live.outbox.some(({ type }) => type === "navigate")) drawnPage = pageOf(location);
  if (fresh) waiting.heard({ wholePage: answer.run.whole_page });
  showWaiting();
}

/** Those that come with the channel's answer: see session/slots.py. */
function showScenes(list, body) {
  let end = 0;
  for (const { subject, length } of list) {
    end += length;
    const content = decode(body.subarray(end - length, end));
    if (subject.slot === "ready") setReady(subject.ready, content.root.scenes);
    for (const scene of scenes) if (scene.root.subject?.slot === subject.slot) scene.receive(content, subject);
  }
}

function mountProgress(work) {
  // Streamlit may mount this after the answer that ends the same run.
  if (work.session === session && work.page_runs < pageRuns) return;
  if (work.saved) {
    saveEarly(work.saved);
    if (work.session === session) showAddress(work.saved);
  }
  if ("grid" in work) hear(work.heard, work.grid);
  // Messages leave through the channel, which comes last in a run, so a slow first run must be asked for it.
  if (!session && live.outbox.some(needsPage)) askForChannel(work.session);
  waiting.heard({ wholePage: true, work });
  showWaiting();
}

let connectionObserver;
let askForChannel;

/** Streamlit reconnects without running the app, and a new session would then miss the next click. */
function runOnReconnection(setStateValue) {
  askForChannel = (id) => {
    askForChannel = () => {};
    ownRequest(() => setStateValue("needs_channel", id));
  };
  connectionObserver?.disconnect();
  connectionObserver = new MutationObserver(() => {
    if (connected()) ownRequest(() => setStateValue("reconnected", Date.now()));
    showWaiting();
  });
  connectionObserver.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// Waiting

const POLL = 50; // ms
const connected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
const running = () => document.querySelector("[data-test-script-state=running]");

// The parts of the page that each kind of wait puts out of date, and the controls that leave the rest as it is.
const PARTS = [
  [OUTDATED.scripts, ".st-key-scripts"],
  [OUTDATED.everything, ".st-key-view, .st-key-preview_lines, .st-key-exercise, .stHtml:has(> .about)"],
];
const HARMLESS = ".st-key-header .stPopover, [data-testid=stPopoverBody] .stDownloadButton, .st-key-edit";

const waiting = new Waiting();
const sign = new WaitingSign();
let timer;

const partsOf = (outdated) =>
  PARTS.flatMap(([least, parts]) => (least <= outdated ? [...document.querySelectorAll(parts)] : [])).filter(
    (part) => part.offsetParent,
  );

function showWaiting() {
  app.toggleAttribute("data-arriving", pageOf(location) !== drawnPage);
  if (!sign.element.isConnected) app.append(sign.element);
  const trouble = !connected() ? "offline" : uploading() ? (running() ? "reading" : "uploading") : null;
  if (!trouble && !running()) repeatIfOverdue();
  const status = waiting.status(trouble, (outdated) => partsOf(outdated).length > 0);
  sign.show(status, partsOf(status?.outdated));
  clearTimeout(timer);
  if (status) timer = setTimeout(showWaiting, POLL);
}

live.onWait = () => queueMicrotask(showWaiting);

// Streamlit shows no sign of a request until the server has begun to run it, so requests are noticed as they leave.
const RERUN_SCRIPT = (11 << 3) | 2; // a request's first byte: field 11 of the protocol buffer BackMsg
let outdatedByControl = OUTDATED.everything; // by the last one that was used
let pressed = false; // just now, so a post may carry the click too
let posted = false; // by our own code, since the last request

function ownRequest(request) {
  posted = Boolean(connected());
  request();
}

function noteControl({ type, target, key }) {
  const control = target.closest?.("a, button, [data-testid=stElementContainer]");
  if (!control || target.closest(".scene, .copyable, [data-go]") || key === "Escape") return;
  if (type === "focusout" && !target.matches("input[type=text], input[type=number], textarea")) return;
  outdatedByControl = control.closest(HARMLESS) ? OUTDATED.nothing : OUTDATED.everything;
  if (type !== "click") return;
  pressed = true;
  setTimeout(() => setTimeout(() => (pressed = false))); // after the timer that sends its request
}

for (const type of ["pointerdown", "focusout", "keydown", "click"]) addEventListener(type, noteControl, true);

const sendBytes = WebSocket.prototype.send;
WebSocket.prototype.send = function (bytes) {
  sendBytes.call(this, bytes);
  if (bytes[0] !== RERUN_SCRIPT) return;
  if (pressed || !posted) waiting.clicked(outdatedByControl, { alone: !running(), withMessage: posted });
  posted = pressed = false;
  showWaiting();
};

// History and focus

live.send = sendAndRecord;

// history.js writes the history and answers Back. Streamlit would add two entries for another page, the first with the
// path of one page and the query of the other, and would let a late answer write over the entry that Back led to.
history.pushState = () => {};
let [, fiber] = Object.entries(app).find(([key]) => key.startsWith("__reactFiber")) ?? [];
for (; fiber; fiber = fiber.return) removeEventListener("popstate", fiber.stateNode?.onHistoryChange);

/** Streamlit would leave a new page scrolled as far as the last one. A step's task has placed itself. */
function startAtTop() {
  if (!document.activeElement.matches(".task")) document.querySelector(".stMain").scrollTo(0, 0);
}

live.navigating = () => Boolean(document.activeElement.closest(".steps button"));

// Streamlit leaves the focus on a menu's button, and puts the menu at the end of the page, where Tab comes last.
const MENU = "[data-testid=stPopoverBody]";

function enterMenu(button, tries = 30) {
  const menu = button.getAttribute("aria-expanded") === "true" && [...document.querySelectorAll(MENU)].at(-1);
  if (menu) Object.assign(menu, { tabIndex: -1 }).focus({ preventScroll: true });
  if (tries && document.activeElement !== menu) requestAnimationFrame(() => enterMenu(button, tries - 1));
}

/** Tab goes round within the menu. Escape closes it, and Streamlit then focuses its button. */
function tabWithinMenu(event) {
  const menu = event.key === "Tab" && event.target.closest?.(MENU);
  if (!menu) return;
  const stops = [...menu.querySelectorAll("button, input, textarea")].filter((each) => each.tabIndex >= 0);
  if (event.shiftKey) stops.reverse();
  if (event.target !== menu && event.target !== stops.at(-1)) return;
  event.preventDefault();
  stops[0]?.focus();
}

addEventListener("keydown", tabWithinMenu, true);
addEventListener("click", ({ target }) => {
  const button = target.closest?.("[data-testid=stPopoverButton]");
  if (button) enterMenu(button);
});

// An answer that opens at the foot of a step's text comes into sight, once it has grown.
addEventListener("click", ({ target }) => {
  const title = target.closest?.(".st-key-lesson_text summary");
  if (title) setTimeout(() => title.parentElement.open && scrollToTop(title), 550);
});

// A host adds its buttons at the top right, and the header leaves them room.
const hostButtons = new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--host", `${target.offsetWidth}px`);
  const hosted = Boolean(target.querySelector("[data-testid=stToolbar] button"));
  document.querySelector(".stApp").toggleAttribute("data-hosted", hosted);
});
hostButtons.observe(document.querySelector("[data-testid=stHeader]"));

// Copying

// The Copy button of a code block knows only the Clipboard API, and fails without a word where that is not allowed.
navigator.clipboard ?? Object.defineProperty(navigator, "clipboard", { value: {} });
navigator.clipboard.writeText = copyText;

// Uploads

let largestFile = Infinity; // bytes
let uploader; // the one that has been given a file, until Python has read it and puts an empty one in its place

const uploading = () => uploader?.isConnected && !uploader.querySelector("[data-testid=stFileChipIconError]");

/** A file that is too large is refused here, as Streamlit's uploader gives its reason only in a tooltip. */
function beginUpload(event) {
  const [file] = (event.dataTransfer ?? event.target).files ?? [];
  const target = file && event.target.closest("[data-testid=stFileUploaderDropzone]");
  if (!target) return;
  uploader = file.size > largestFile ? null : target.closest("[data-testid=stFileUploader]");
  if (uploader) return showWaiting();
  event.preventDefault();
  event.stopPropagation();
  // A drop without files ends the drop zone's highlight.
  if (event.dataTransfer) event.target.dispatchEvent(new DragEvent("drop", { bubbles: true }));
  else event.target.value = "";
  live.send({ type: "file_too_large", name: file.name, size: file.size });
}

function cancelUpload({ target }) {
  if (target.closest?.("[data-testid=stFileChipDeleteBtn]")) uploader = null;
}

for (const type of ["change", "drop"]) addEventListener(type, beginUpload, true);
addEventListener("click", cancelUpload, true);

// Clicks that Streamlit would act on too early

const unanswered = () => live.outbox.length > 0 || running();

const WAITS = [
  // A download or a copy must hold what was typed just before.
  {
    controls: "[data-testid=stDownloadButton] button, .stCode button, .copyable button, .chart .save",
    busy: unanswered,
  },
  // These take the uploader off the page, and its file with it.
  { controls: ".st-key-edit button, [data-go]", busy: uploading },
];

const delayed = new Set();

/** Stops a click on one of the controls in WAITS, and repeats it once the page is no longer busy. */
function delayClick(event) {
  for (const { controls, busy } of WAITS) {
    const control = event.target.closest?.(controls);
    if (!control || !event.isTrusted) continue;
    commitTyping();
    if (!busy()) continue;
    event.preventDefault();
    event.stopPropagation();
    if (delayed.has(control)) return;
    delayed.add(control);
    let idlePolls = 0; // two in a row, so that the page has been drawn as well
    const timer = setInterval(() => {
      idlePolls = busy() ? 0 : idlePolls + 1;
      if (idlePolls < 2) return;
      clearInterval(timer);
      delayed.delete(control);
      control.click();
    }, POLL);
  }
}

addEventListener("click", delayClick, true);
