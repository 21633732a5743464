// Clicks and uploads that Streamlit would otherwise act on too early, or refuse without saying why.

import { commitTyping, live } from "./live.js";

const POLL = 50; // ms
const unanswered = () => live.outbox.length > 0 || document.querySelector("[data-test-script-state=running]");
const editing = () => live.outbox.some(({ table }) => table);
let uploader; // the one that has been given a file, until Python has read it and puts an empty one in its place
const uploading = () => uploader?.isConnected && !uploader.querySelector("[data-testid=stFileChipIconError]");

const WAITS = [
  // What is taken away must hold what was typed just before.
  { controls: "[data-testid=stDownloadButton] button, .stCode button, .chart .save", busy: unanswered },
  // These take the uploader off the page, and its file with it. Another page takes the table away too.
  { controls: ".st-key-edit button", busy: uploading },
  { controls: "[data-testid=stTopNavLink], [data-testid=stSidebarNavLink]", busy: () => uploading() || editing() },
];

const waiting = new Set();

function hold(event) {
  if (event.target.closest?.("[data-testid=stFileChipDeleteBtn]")) uploader = null;
  for (const { controls, busy } of WAITS) {
    const control = event.target.closest?.(controls);
    if (!control || !event.isTrusted) continue;
    commitTyping();
    if (!busy()) continue;
    event.preventDefault();
    event.stopPropagation();
    if (waiting.has(control)) return;
    waiting.add(control);
    let calm = 0; // two looks, so that the page has been drawn as well
    const timer = setInterval(() => {
      calm = busy() ? 0 : calm + 1;
      if (calm < 2) return;
      clearInterval(timer);
      waiting.delete(control);
      control.click();
    }, POLL);
  }
}

addEventListener("click", hold, true);

let largest = Infinity;

export function limitUploads(bytes) {
  largest = bytes;
}

/** A file that is too large is refused here, as Streamlit's uploader gives its reason only in a tooltip. */
function beginUpload(event) {
  const [file] = (event.dataTransfer ?? event.target).files ?? [];
  const target = file && event.target.closest("[data-testid=stFileUploaderDropzone]");
  if (!target) return;
  uploader = file.size > largest ? null : target.closest("[data-testid=stFileUploader]");
  if (uploader) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.dataTransfer)
    event.target.dispatchEvent(new DragEvent("drop", { bubbles: true })); // ends the drag's look
  else event.target.value = "";
  live.send({ type: "file_too_large", name: file.name, size: file.size });
}

for (const type of ["change", "drop"]) addEventListener(type, beginUpload, true);
