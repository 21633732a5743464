// A line of the Share menu: a text that holds the app's address, and a button that copies it.

import { appAddress } from "./address.js";
import { copyText } from "./clipboard.js";
import { make, setText } from "./dom.js";

const BY_HAND = "The browser would not copy it. It is selected: press Ctrl+C or ⌘C, or hold it and choose Copy.";

/** Shows the line in `parentElement`, or updates the one there. */
export function showCopyable(parentElement, { tag, label, before, after }) {
  const [text, , status] = (parentElement.querySelector(".copyable") ?? parentElement.appendChild(line(tag, label)))
    .children;
  const whole = before + appAddress() + after;
  if (whole !== text.textContent) setText(status, "");
  setText(text, whole);
}

function line(tag, label) {
  const [text, status] = [make(tag), make("p.quiet")];
  status.setAttribute("role", "status");
  const onclick = () => {
    getSelection().selectAllChildren(text);
    copyText(text.textContent).then(
      () => setText(status, "Copied."),
      () => setText(status, BY_HAND),
    );
  };
  return make("div.copyable", {}, text, make("button", { type: "button", onclick }, label), status);
}
