// The list of datasets: a button with the present one's name, which opens a picture and a line on each.

import { clamp, make, setText } from "../dom.js";
import { live, subjectOf } from "../live.js";

const TYPING = 800; // ms between the letters of one name
const MARGIN = 8; // px
const SVG = "http://www.w3.org/2000/svg";

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export class TableList {
  name = make("span");
  button = withAttributes(make("button.opener", { type: "button" }, this.name), {
    role: "combobox",
    "aria-label": "Dataset",
    "aria-haspopup": "listbox",
    "aria-controls": "table-list",
    "aria-expanded": false,
  });
  list = withAttributes(make("div", { id: "table-list" }), { role: "listbox", "aria-label": "Tables" });
  // A modal dialog lies over everything, closes on Escape, and gives the focus back.
  dialog = withAttributes(make("dialog", {}, this.list), { "aria-label": "Choose a table" });
  element = make("div.table-list", {}, this.button, this.dialog);
  typed = { text: "", at: 0 };

  constructor() {
    // The second click of a double click lands on the dialog's backdrop.
    this.dialog.onclick = ({ target, detail }) => target === this.dialog && detail < 2 && this.close();
    this.dialog.onclose = () => this.button.setAttribute("aria-expanded", this.dialog.open);
    this.dialog.onkeydown = (event) => this.pressed(event);
    this.button.onclick = () => this.open();
    this.button.onkeydown = (event) => {
      if (!["ArrowDown", "ArrowUp"].includes(event.key)) return;
      event.preventDefault();
      this.open();
    };
    this.onResize = () => this.dialog.open && this.place();
    addEventListener("resize", this.onResize);
  }

  /** A choice stays in sight until Python has heard of it. */
  update(node) {
    const changed = JSON.stringify(node.groups) !== JSON.stringify(this.node?.groups);
    this.node = node;
    const unheard = this.sent > subjectOf(this.element).last_ack && this.find(this.value);
    this.select(unheard ? this.value : node.value);
    if (changed && this.dialog.open) this.fill(document.activeElement.dataset.key);
  }

  find(key) {
    return this.node.groups.flatMap(({ options }) => options).find((option) => option.key === key);
  }

  get options() {
    return [...this.list.querySelectorAll("[role=option]")];
  }

  select(key) {
    this.value = key;
    setText(this.name, this.find(key).title);
    for (const option of this.options) option.setAttribute("aria-selected", option.dataset.key === key);
  }

  open() {
    this.button.focus({ preventScroll: true }); // Safari does not focus a button that is clicked
    this.dialog.showModal();
    this.button.setAttribute("aria-expanded", true);
    this.typed.at = 0;
    this.place();
    this.fill(this.value);
  }

  close() {
    this.dialog.close();
  }

  /** Under the button, and within the window. */
  place() {
    const { left, bottom } = this.button.getBoundingClientRect();
    const top = clamp(bottom + MARGIN / 2, MARGIN, innerHeight / 2);
    Object.assign(this.dialog.style, { top: `${top}px`, maxHeight: `${innerHeight - top - MARGIN}px` });
    this.dialog.style.left = `${clamp(left, 0, innerWidth - this.dialog.offsetWidth - MARGIN)}px`;
  }

  /** Only when it opens, so that the pictures are not fetched before. */
  fill(focused) {
    const group = ({ title, options }) => {
      const heading = withAttributes(make("div.heading", {}, title), { "aria-hidden": true });
      const content = make("div", {}, heading, ...options.map((option) => this.option(option)));
      return withAttributes(content, { role: "group", "aria-label": title });
    };
    this.list.replaceChildren(...this.node.groups.map(group));
    this.select(this.value);
    (this.options.find(({ dataset }) => dataset.key === focused) ?? this.options[0]).focus();
  }

  option({ key, title, shows, picture }) {
    const svg = withAttributes(document.createElementNS(SVG, "svg"), { "aria-hidden": true });
    svg.append(withAttributes(document.createElementNS(SVG, "use"), { href: `${this.node.pictures}#${picture}` }));
    const words = [make("span.name", {}, title), make("span.shows", { id: `shows-${key}` }, shows)];
    const option = make("div", { tabIndex: -1, onclick: () => this.choose(key) }, svg, ...words);
    const names = { "aria-label": title, "aria-describedby": `shows-${key}` };
    return withAttributes(option, { role: "option", "data-key": key, ...names });
  }

  choose(key) {
    this.close();
    if (key === this.value) return;
    this.select(key);
    this.sent = live.send({ type: "choose_table", value: key });
  }

  pressed(event) {
    const { key, timeStamp } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { options } = this;
    const at = options.indexOf(document.activeElement);
    const typing = timeStamp - this.typed.at < TYPING;
    if (key === "Escape" || key === "Tab") this.close();
    else if (key === "Enter" || (key === " " && !typing)) event.repeat || options[at]?.click();
    else if (key.length === 1) {
      this.typed = { text: (typing ? this.typed.text : "") + key.toLowerCase(), at: timeStamp };
      this.named(options, at)?.focus();
    } else this.towards(key, options, at)?.focus();
  }

  /** The next option that begins with what was typed. One letter, pressed again, goes through those that have it. */
  named(options, at) {
    const text = this.typed.text.replace(/^(.)\1+$/, "$1");
    const from = text.length > 1 ? at : at + 1;
    const inTurn = [...options.slice(from), ...options.slice(0, from)];
    return inTurn.find((option) => option.getAttribute("aria-label").toLowerCase().startsWith(text));
  }

  /** Up and down follow the list. Left and right go to the nearest option of the next column, if there is one. */
  towards(key, options, at) {
    const place = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: options.length - 1 }[key];
    const side = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!side) return options[place];
    const offset = (option, edge) => option.getBoundingClientRect()[edge] - options[at]?.getBoundingClientRect()[edge];
    const beside = options.filter((option) => side * offset(option, "left") > 1);
    return beside.sort((a, b) => Math.abs(offset(a, "top")) - Math.abs(offset(b, "top")))[0];
  }

  dispose() {
    removeEventListener("resize", this.onResize);
  }
}
