// A box that shows a number, and takes a typed one.

import { make } from "../dom.js";
import { beginTyping, commitTyping } from "../live.js";

/** Ungrouped, as 5,000 would not read back, and with a power of ten in place of a long run of zeros. */
export function boxText(value, digits = 10) {
  const rounded = Number(value.toPrecision(digits));
  const [plain, scientific] = [String(rounded), rounded.toExponential().replace("+", "")];
  return plain.length > scientific.length + 3 || plain.includes("e") ? scientific : plain;
}

export class NumberBox {
  /** `commit` gets the typed text on Enter, and before any other action. Escape takes the typing back. */
  constructor(label, commit) {
    const input = make("input.box", { type: "text", inputMode: "decimal", ariaLabel: label, spellcheck: false });
    this.element = input;
    input.addEventListener("focus", () => input.select());
    input.oninput = () => {
      this.typing = true;
      this.fitText();
      beginTyping(input, () => {
        const typed = this.typing;
        this.typing = false;
        if (typed) commit(input.value);
      });
    };
    input.onblur = commitTyping;
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") {
        this.typing = false;
        this.show(this.value);
      }
      if (key !== "Enter") return;
      commitTyping();
      input.select();
    });
  }

  show(value, digits) {
    this.value = value;
    const text = boxText(value, digits);
    if (this.typing || text === this.element.value) return;
    this.element.value = text;
    this.fitText();
    if (document.activeElement === this.element) this.element.select(); // so that a second try replaces it
  }

  /** The type shrinks for a long number, as a wider box would move the slider under the pointer. */
  fitText() {
    this.element.style.setProperty("--length", this.element.value.length);
  }
}
