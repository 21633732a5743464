// The table editor. Cells are sent as the text that was typed, and Python decides what it means.

import { make, setText } from "./dom.js";
import { live } from "./live.js";

export class Grid {
  constructor() {
    this.head = make("tr", {}, make("td"));
    this.body = make("tbody");
    const table = make("table", {}, make("thead", {}, this.head), this.body);
    this.element = make("div.grid", { role: "group", ariaLabel: "The table" }, table);
    this.element.oninput = ({ target }) => (target.typing = true);
    this.element.onchange = ({ target }) => this.commit(target);
    this.element.onkeydown = (event) => this.navigate(event);
    this.element.onpaste = (event) => this.paste(event);
  }

  update(node) {
    this.node = node;
    const { names, rows, start, typos, unused, roles } = node;
    resize(this.head, names.length + 1, () => this.heading());
    for (const [column, name] of names.entries()) {
      const [input, remove, role] = this.head.children[column + 1].children;
      this.fill(input, name, `Name of column ${column + 1}`);
      remove.ariaLabel = `Delete column ${name}`;
      setText(role, roles[column]);
    }
    // Rows typed ahead of Python's answer stay until it has caught up.
    const inputs = [...this.body.querySelectorAll("input")];
    const busy = inputs.findLast((input) => this.pending(input) || input === document.activeElement);
    resize(this.body, Math.max(rows.length, busy ? this.place(busy).index + 1 : 0), () => make("tr"));
    for (const [index, row] of [...this.body.children].entries()) {
      this.fillRow(row, index);
      row.className = unused.includes(start + index) ? "unused" : "";
    }
    for (const input of inputs) input.ariaInvalid = null;
    for (const [row, column] of typos) this.cell(row - start, column).ariaInvalid = "true";
  }

  heading() {
    const input = make("input", { spellcheck: false });
    const onclick = () => live.send({ type: "delete_column", column: this.place(input).column });
    return make("th", { scope: "col" }, input, make("button", { type: "button", onclick }, "×"), make("small"));
  }

  fillRow(row, index) {
    const { names, rows, start, total } = this.node;
    if (!row.firstChild) {
      const onclick = () => live.send({ type: "delete_row", row: this.node.start + row.sectionRowIndex });
      row.append(make("th", { scope: "row" }, make("span"), make("button", { type: "button", onclick }, "×")));
    }
    const [label, remove] = row.firstChild.children;
    const exists = start + index < total;
    setText(label, exists ? String(start + index + 1) : "new");
    Object.assign(remove, { ariaLabel: `Delete row ${start + index + 1}`, hidden: !exists });
    resize(row, names.length + 1, () => make("td", {}, make("input", { spellcheck: false, enterKeyHint: "enter" })));
    for (const [column, name] of names.entries()) {
      this.fill(this.cell(index, column), rows[index]?.[column] ?? "", `${name}, row ${start + index + 1}`);
    }
  }

  pending(input) {
    return input.typing || input.sent > this.node.heard;
  }

  fill(input, text, label) {
    if (input.ariaLabel !== label) input.ariaLabel = label;
    input.saved = text;
    if (this.pending(input) || input.value === text) return;
    input.value = text;
    if (input === document.activeElement) input.select();
  }

  cell(index, column) {
    return (index < 0 ? this.head : this.body.children[index])?.children[column + 1]?.firstChild;
  }

  /** The heading's index is −1. */
  place(input) {
    const row = input.closest("tr");
    return { index: row === this.head ? -1 : row.sectionRowIndex, column: input.parentElement.cellIndex - 1 };
  }

  commit(input) {
    if (!input.typing) return;
    const { index, column } = this.place(input);
    const where = index < 0 ? { type: "rename" } : { type: "cell", row: this.node.start + index };
    input.typing = false;
    input.sent = live.send({ ...where, column, text: input.value });
  }

  navigate(event) {
    const { target, key, shiftKey } = event;
    if (target.tagName !== "INPUT") return;
    const { index, column } = this.place(target);
    if (key === "z" && (event.ctrlKey || event.metaKey) && !shiftKey && !target.typing) {
      // The browser's own undo would change an earlier cell without telling anyone.
      event.preventDefault();
      live.send({ type: "undo" });
    }
    if (key === "Escape") Object.assign(target, { typing: false, value: target.saved });
    const wraps = key === "Tab" && !shiftKey && column === this.node.names.length - 1 && index >= 0 && target.value;
    const down = wraps ? 1 : { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (!down) return;
    event.preventDefault();
    this.commit(target);
    const { start, total } = this.node;
    const last = index + 1 === this.body.children.length && start + index + 1 >= total;
    if (down > 0 && last && target.value) this.fillRow(this.body.appendChild(make("tr")), index + 1);
    const next = this.cell(index + down, wraps ? 0 : column);
    next?.focus();
    next?.select();
  }

  paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (event.target.tagName !== "INPUT" || !/[\t\n]/.test(text)) return;
    const { index, column } = this.place(event.target);
    event.preventDefault();
    event.target.typing = false;
    live.send({ type: "paste", row: this.node.start + Math.max(index, 0), column, text });
  }
}

function resize(parent, count, create) {
  while (parent.children.length < count) parent.append(create());
  while (parent.children.length > count) parent.lastChild.remove();
}
