// The λ slider. It owns λ during a gesture, and tells Python once the gesture ends.

import { nearest } from "../chart/scales.js";
import { clamp, make, setText } from "../dom.js";
import { beginTyping, commitTyping, live, sendFrom, setLambda, subjectOf } from "../live.js";
import { number, typedNumber } from "../numbers.js";
import { NumberBox } from "./box.js";

const STEPS = 100_000;
const SWEEP = 9000; // ms from one end to the other
const QUIET = 200; // ms without a key before λ counts as settled
const SIDEWAYS = { ArrowRight: 1, ArrowLeft: -1 };
const UPRIGHT = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
const USE_ARROWS = "input, select, textarea, .scrolling, [role=slider], [role=listbox]";

export class Slider {
  constructor() {
    this.play = make("button.play", { type: "button", ariaLabel: "Play", onclick: () => this.togglePlay() });
    this.box = new NumberBox("Type a value of λ", (text) => this.typed(text));
    this.box.element.dataset.readout = "lambda";
    this.range = make("input", { type: "range", min: 0, max: STEPS, ariaLabel: "λ (lambda)" });
    this.scale = make("div.scale", { ariaHidden: "true" });
    const ends = ["follows the data", "simpler model"].map((words) => make("span.meaning", {}, words));
    const track = make("div.along", {}, ends[0], make("div.track", {}, this.scale, this.range), ends[1]);
    this.toKnot = [this.knotButton(-1, "Previous", "‹", "←"), this.knotButton(1, "Next", "›", "→")];
    const word = make("span", { title: "A λ at which a coefficient reaches zero or leaves it" }, "knot");
    this.knots = make("div.knots", {}, this.toKnot[0], word, this.toKnot[1]);
    this.refusal = make("p.refusal", { role: "alert", hidden: true });
    const label = make("label", {}, "λ =", this.box.element);
    this.element = make("div.slider.lambda", {}, this.play, label, track, this.knots, this.refusal);

    this.range.onpointerdown = () => {
      commitTyping();
      this.dragging = true;
      // Firefox reports the thumb's place once more after the pointer is up, and that is still the drag.
      const release = () =>
        setTimeout(() => {
          this.dragging = false;
          this.settle();
        });
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { once: true });
    };
    this.range.oninput = () => this.slid();
    this.onKey = (event) => this.pressed(event);
    addEventListener("keydown", this.onKey);
    this.box.element.onfocus = () => this.playing && this.togglePlay();
    this.box.element.addEventListener("input", () => (this.refusal.hidden = true));
    live.scrub = (lam) => this.take(nearest(this.node.stops, lam));
    live.settle = () => this.settle();
    live.lambdaIsDrawn = () => !(this.typedAs > this.lastAck) && this.drawnAt.includes(live.lam);
  }

  knotButton(direction, word, sign, arrow) {
    const names = { ariaLabel: `${word} knot`, title: `${word} knot (Shift+${arrow})` };
    return make("button.action", { type: "button", ...names, onclick: () => this.stepToKnot(direction) }, sign);
  }

  /** The left and right arrows move λ from anywhere on the page that has no use for them. */
  pressed(event) {
    const { key, target } = event;
    const onRange = target === this.range;
    const sideways = (onRange || !target.closest?.(USE_ARROWS)) && SIDEWAYS[key];
    const steps = sideways || ((onRange || target === this.box.element) && UPRIGHT[key]);
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!steps || taken || !this.element.offsetParent || this.box.typing) return;
    event.preventDefault();
    if (event.shiftKey && this.node.knots.length) this.stepToKnot(Math.sign(steps));
    // λ can lie between two stops, if it is another method's.
    else this.step(this.stop + steps - (Math.sign(this.node.stops[this.stop] - live.lam) === steps ? steps : 0));
  }

  knotTowards(direction) {
    const { knots, stops } = this.node;
    return direction > 0 ? knots.find((at) => stops[at] > live.lam) : knots.findLast((at) => stops[at] < live.lam);
  }

  stepToKnot(direction) {
    const stop = this.knotTowards(direction);
    if (stop !== undefined) this.step(stop);
  }

  update(node) {
    const { view, lam, last_ack } = subjectOf(this.element);
    if (view !== this.view) {
      // Another dataset or lesson step comes with a λ of its own, and the rest of a number is not meant for it.
      this.view = view;
      this.setPlaying(false);
      this.unsettled = false;
      this.box.element.blur();
    }
    Object.assign(this, { node, lastAck: last_ack });
    this.knots.hidden = !node.knots.length;
    const mark = (selector, position, text = "") => make(selector, { style: `left:${100 * position}%` }, text);
    const knots = new Set(Array.from(node.knots, (stop) => node.positions[stop].toFixed(3)));
    const scale = [node.labels, node.ticks, ...knots].join();
    if (scale !== this.drawnScale) {
      this.drawnScale = scale;
      this.scale.replaceChildren(
        ...node.ticks.map((position, at) => mark("span.tick", position, node.labels[at])),
        ...[...knots].map((position) => mark("span.knot", position)),
      );
    }
    // Python's λ counts only once it has heard all that was done here.
    const fresh = this.subject !== subjectOf(this.element);
    this.subject = subjectOf(this.element);
    if (fresh && !this.unsettled && !(this.sent > last_ack)) {
      this.settled = lam;
      if (lam !== live.lam) queueMicrotask(() => setLambda(lam));
    }
  }

  show(_, drawnAt = this.drawnAt) {
    Object.assign(this, { drawnAt, stop: nearest(this.node.stops, live.lam) });
    this.range.value = Math.round(this.node.positions[this.stop] * STEPS);
    this.range.ariaValueText = `λ = ${number(live.lam, 6)}`;
    this.box.element.dataset.value = live.lam;
    this.box.show(live.lam);
    // Not `disabled`, which would drop the focus at the last knot.
    for (const [at, button] of this.toKnot.entries()) {
      const none = String(this.knotTowards(2 * at - 1) === undefined);
      if (button.getAttribute("aria-disabled") !== none) button.setAttribute("aria-disabled", none);
    }
  }

  move(stop) {
    this.unsettled = true;
    // A typed λ that has no answer yet gives way, even to the λ from before it.
    if (this.typedAs > this.lastAck) this.typedAs = this.settled = undefined;
    this.refusal.hidden = true;
    const lam = this.node.stops[clamp(stop, 0, this.node.stops.length - 1)];
    if (lam === live.lam) this.show();
    else setLambda(lam);
  }

  /** A move by hand, which ends any sweep. */
  take(stop) {
    clearTimeout(this.timer);
    this.setPlaying(false);
    this.move(stop);
  }

  step(stop) {
    this.take(stop);
    this.timer = setTimeout(() => this.settle(), QUIET);
    beginTyping(this.range, () => this.unsettled && !this.playing && this.settle());
  }

  slid() {
    const position = this.range.valueAsNumber / STEPS;
    const stop = nearest(this.node.positions, position);
    if (this.dragging) this.take(stop);
    // A screen reader nudges the slider by less than the gap between two stops.
    else this.step(stop === this.stop ? stop + Math.sign(position - this.node.positions[stop]) : stop);
  }

  settle() {
    clearTimeout(this.timer);
    this.unsettled = false;
    if (!live.send || live.lam === this.settled) return;
    this.settled = live.lam;
    this.sent = sendFrom(this.element, { type: "slide_lambda", lam: live.lam });
  }

  /** Python reads the text and adds it as a stop. */
  typed(text) {
    this.setPlaying(false);
    this.settle();
    if (live.send) this.sent = this.typedAs = sendFrom(this.element, { type: "type_lambda", text });
    else this.typedOffline(text);
  }

  /** A saved page can only go to the nearest stop, and has to say itself why it does not. */
  typedOffline(text) {
    try {
      const lam = typedNumber(text);
      if (lam < 0) throw new RangeError("λ cannot be negative. Use 0 or more.");
      this.move(nearest(this.node.stops, lam));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.refusal.hidden = false;
      setText(this.refusal, error.message);
      this.show();
    }
  }

  setPlaying(playing) {
    this.playing = playing;
    this.play.ariaLabel = playing ? "Pause" : "Play";
    this.play.classList.toggle("playing", playing);
    cancelAnimationFrame(this.frame);
  }

  togglePlay() {
    this.setPlaying(!this.playing);
    if (!this.playing) return this.settle();
    const began = performance.now();
    const from = this.node.positions[this.stop] % 1; // from the end, start again
    const jumps = matchMedia("(prefers-reduced-motion: reduce)").matches ? 8 : STEPS;
    const advance = () => {
      const position = from + Math.floor(((performance.now() - began) / SWEEP) * jumps) / jumps;
      this.move(nearest(this.node.positions, position));
      if (position >= 1) this.togglePlay();
      else this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  dispose() {
    this.setPlaying(false);
    clearTimeout(this.timer);
    removeEventListener("keydown", this.onKey);
  }
}
