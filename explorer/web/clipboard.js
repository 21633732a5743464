// Copying text, also where the Clipboard API is missing (plain HTTP) or not permitted (a frame in another site).

/** The older way, which needs only a recent click. Returns whether it worked. */
function copyByCommand(text) {
  let written = false;
  const write = (event) => {
    event.preventDefault();
    event.stopPropagation();
    event.clipboardData.setData("text/plain", text);
    written = true;
  };
  addEventListener("copy", write, true);
  const allowed = document.execCommand("copy");
  removeEventListener("copy", write, true);
  return allowed && written;
}

const writeText = globalThis.navigator?.clipboard?.writeText.bind(navigator.clipboard);

/** Rejects if the browser allows neither way. */
export async function copyText(text) {
  if (!copyByCommand(text)) await writeText(text);
}

/** Copies a promised text. Safari allows that only if the Clipboard API is given the promise during the click. */
export async function copyComing(text) {
  try {
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {}); // thrown again below
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    await copyText(await text);
  }
}
