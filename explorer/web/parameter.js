// A box and a slider for a penalty's own parameter, such as the elastic net's mix. Python answers every move.

import { make } from "./dom.js";
import { beginTyping, commitTyping, sendFrom } from "./live.js";

export class Parameter {
  constructor({ name, ends, limits }) {
    const send = (message) => (this.sent = sendFrom(this.element, { ...message, setting: name }));
    this.box = make("input", { type: "text", inputMode: "decimal", ariaLabel: `Type the ${name}`, spellcheck: false });
    this.range = make("input", { type: "range", ...limits, ariaLabel: `${name}, from ${ends.join(" to ")}` });
    const scale = make("div.scale", { ariaHidden: "true" }, ...ends.map((end) => make("span.end", {}, end)));
    const track = make("div.track", {}, scale, this.range);
    this.element = make("div.slider.parameter", {}, make("label", {}, `${name} =`, this.box), track);

    this.range.oninput = this.range.onchange = ({ type }) => {
      send({ type: "set_number", value: this.range.valueAsNumber, held: type === "input" });
      this.box.value = this.range.value;
    };
    this.box.onfocus = () => this.box.select();
    this.box.oninput = () => {
      this.typing = true;
      beginTyping(this.box, () => {
        this.typing = false;
        send({ type: "type_number", text: this.box.value });
      });
    };
    this.box.onblur = commitTyping;
    this.box.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      commitTyping();
      this.box.select();
    });
  }

  /** Python's value counts only once it has heard all that was done here. */
  update({ value, last_ack }) {
    if (this.sent > last_ack || this.typing) return;
    const text = String(Number(value.toPrecision(4)));
    this.range.value = value;
    if (this.box.value === text) return;
    this.box.value = text;
    if (document.activeElement === this.box) this.box.select();
  }
}
