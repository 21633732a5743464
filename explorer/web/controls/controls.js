// The controls of charts/controls.py, except for the λ slider. Each shows a change at once, and Python's value once
// Python has heard of it.

import { choose, chosen } from "../choices.js";
import { make, setText } from "../dom.js";
import { sendFrom, subjectOf } from "../live.js";
import { NumberBox } from "./box.js";
import { TableList } from "./table-list.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const isUnheard = ({ sent, element }) => sent > subjectOf(element).last_ack;

/** Buttons of which one is chosen: radios, or tabs. */
class Choice {
  element = make("div.choice");

  update(node) {
    const { name, role, label, options } = node;
    const listed = JSON.stringify([role, options]);
    if (listed !== this.listed) {
      this.listed = listed;
      this.element.setAttribute("role", role === "tab" ? "tablist" : "radiogroup");
      this.element.replaceChildren(...options.map((option) => this.button(name, role, option)));
    }
    this.element.ariaLabel = label;
    const value = chosen(name, node.value, subjectOf(this.element));
    for (const [at, button] of [...this.element.children].entries()) {
      button.isChosen = options[at].values.includes(value);
      button.setAttribute(role === "tab" ? "aria-selected" : "aria-checked", button.isChosen);
    }
  }

  button(name, role, { label, values }) {
    const button = make("button", { type: "button" }, label);
    button.setAttribute("role", role);
    button.onclick = () => button.isChosen || choose(this.element, name, values[0]);
    // After a click, the arrow keys are still for λ.
    button.onfocus = () => (button.byKeyboard = button.matches(":focus-visible"));
    button.onkeydown = (event) => {
      if (!button.byKeyboard || !(event.key in STEPS)) return;
      event.preventDefault();
      const buttons = [...this.element.children];
      const next = buttons.at((buttons.indexOf(button) + STEPS[event.key]) % buttons.length);
      next.focus();
      next.click();
    };
    return button;
  }
}

class Switch {
  element = make("button.switch", { type: "button" });

  update({ name, label, values, value }) {
    const on = chosen(name, value, subjectOf(this.element)) === values[1];
    setText(this.element, label);
    this.element.setAttribute("role", "switch");
    this.element.setAttribute("aria-checked", on);
    this.element.onclick = () => choose(this.element, name, values[on ? 0 : 1]);
  }
}

class Dropdown {
  element = make("select.chooser");

  constructor() {
    this.element.onpointerdown = () => (this.byPointer = true);
    this.element.onkeydown = () => (this.byPointer = false);
    // The focus would keep the arrow keys from λ.
    this.element.addEventListener("change", () => this.byPointer && this.element.blur());
  }

  update({ name, label, options, value }) {
    const select = Object.assign(this.element, { ariaLabel: label });
    if (JSON.stringify(options) !== this.options) {
      this.options = JSON.stringify(options);
      select.replaceChildren(...options.map(([key, title]) => new Option(title, key)));
    }
    const shown = chosen(name, value, subjectOf(select));
    if (select.value !== shown) select.value = shown;
    select.onchange = () => choose(select, name, select.value);
  }
}

class Box {
  constructor() {
    this.box = new NumberBox("", (text) => (this.sent = sendFrom(this.element, { ...this.message, text })));
    this.label = make("span");
    this.element = make("label.labelled", {}, this.label, this.box.element);
  }

  update({ label, value, message }) {
    this.message = message;
    this.box.element.ariaLabel = label;
    setText(this.label, label);
    if (!isUnheard(this)) this.box.show(value);
  }
}

/** A box and a slider for one setting, such as the elastic net's mix. */
class Setting {
  constructor({ name, label, ends }) {
    const send = (message) => (this.sent = sendFrom(this.element, { ...message, setting: name }));
    const words = label.replace(" =", "");
    this.box = new NumberBox(`Type the ${name}`, (text) => send({ type: "type_number", text }));
    this.range = make("input", {
      type: "range",
      ariaLabel: ends.length ? `${words}, from ${ends.join(" to ")}` : words,
    });
    const scale = make("div.scale", { ariaHidden: "true" }, ...ends.map((end) => make("span.end", {}, end)));
    const track = make("div.track", {}, scale, this.range);
    this.element = make("div.slider.setting", {}, make("label", {}, label, this.box.element), track);
    this.range.oninput = this.range.onchange = ({ type }) => {
      send({ type: "set_number", value: this.range.valueAsNumber, held: type === "input" });
      this.box.show(this.range.valueAsNumber);
    };
  }

  update({ value, limits }) {
    Object.assign(this.range, limits);
    // A saved page has no Python to answer it.
    this.range.disabled = this.box.element.disabled = subjectOf(this.element).saved ?? false;
    if (isUnheard(this)) return;
    this.range.value = value;
    this.box.show(value);
  }
}

export const controls = {
  choice: () => new Choice(),
  switch: () => new Switch(),
  dropdown: () => new Dropdown(),
  tables: () => new TableList(),
  box: () => new Box(),
  setting: (node) => new Setting(node),
  button: () => ({
    element: make("button.action", { type: "button" }),
    update({ label, message }) {
      setText(this.element, label);
      this.element.onclick = () => sendFrom(this.element, message);
    },
  }),
};
