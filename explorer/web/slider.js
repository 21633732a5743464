// The λ slider. It owns λ during a gesture, and tells Python once the gesture ends.

import { clamp, make, setText } from "./dom.js";
import { beginTyping, commitTyping, live, sendFrom, setLambda, subjectOf } from "./live.js";
import { number, typedNumber } from "./numbers.js";
import { nearest } from "./scales.js";

const STEPS = 100_000;
const SWEEP = 9000; // ms from one end to the other
const QUIET = 200; // ms without a key before λ counts as settled
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

export class Slider {
  constructor() {
    this.play = make("button.play", { type: "button", ariaLabel: "Play", onclick: () => this.togglePlay() });
    this.box = make("input", { type: "text", inputMode: "decimal", ariaLabel: "Type a value of λ", spellcheck: false });
    this.range = make("input", { type: "range", min: 0, max: STEPS, ariaLabel: "λ (lambda)" });
    this.scale = make("div.scale", { ariaHidden: "true" });
    const track = make("div.track", {}, this.scale, this.range);
    this.refusal = make("p.refusal", { role: "alert", hidden: true });
    this.element = make("div.slider", {}, this.play, make("label", {}, "λ =", this.box), track, this.refusal);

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
    this.range.onkeydown = (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.step(this.stop + KEYS[event.key]);
    };
    this.box.onfocus = () => {
      if (this.playing) this.togglePlay();
      this.box.select();
    };
    this.box.oninput = () => {
      this.typing = true;
      this.refusal.hidden = true;
      beginTyping(this.box, () => this.typed());
    };
    this.box.onblur = commitTyping;
    this.box.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      commitTyping();
      this.box.select();
    });
    live.scrub = (lam) => this.take(nearest(this.node.stops, lam));
    live.settle = () => this.settle();
    live.lambdaIsDrawn = () => !(this.typedAs > this.node.last_ack) && this.node.stops.includes(live.lam);
  }

  update(node) {
    const view = subjectOf(this.element)?.view;
    if (view !== this.view) {
      // Another dataset or lesson step comes with a λ of its own, and the rest of a number is not meant for it.
      this.view = view;
      this.setPlaying(false);
      this.unsettled = false;
      this.box.blur();
    }
    this.node = node;
    const mark = (selector, position, text = "") => make(selector, { style: `left:${100 * position}%` }, text);
    const scale = [node.labels, node.ticks, node.knots].join();
    if (scale !== this.drawnScale) {
      this.drawnScale = scale;
      this.scale.replaceChildren(
        ...node.ticks.map((position, at) => mark("span.tick", position, node.labels[at])),
        ...[...new Set(node.knots.map((at) => at.toFixed(3)))].map((position) => mark("span.knot", position)),
      );
    }
    // Python's λ counts only once it has heard all that was done here.
    if (!this.unsettled && !(this.sent > node.last_ack)) {
      this.settled = node.lam;
      if (node.lam !== live.lam) queueMicrotask(() => setLambda(node.lam));
    }
  }

  show() {
    this.stop = nearest(this.node.stops, live.lam);
    this.range.value = Math.round(this.node.positions[this.stop] * STEPS);
    this.range.ariaValueText = `λ = ${number(live.lam, 6)}`;
    // Ungrouped, as 5,000 would not read back. A narrow box would show only the zeros of 0.000005.
    const lam = Number(live.lam.toPrecision(10));
    const text = lam > 0 && lam < 1e-4 ? lam.toExponential() : String(lam);
    if (this.typing || text === this.box.value) return;
    this.box.value = text;
    if (document.activeElement === this.box) this.box.select(); // so that a second try replaces it
  }

  move(stop) {
    this.unsettled = true;
    // A typed λ that has no answer yet gives way, even to the λ from before it.
    if (this.typedAs > this.node.last_ack) this.typedAs = this.settled = undefined;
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
  typed() {
    this.typing = false;
    this.setPlaying(false);
    this.settle();
    if (live.send) this.sent = this.typedAs = sendFrom(this.element, { type: "type_lambda", text: this.box.value });
    else this.typedOffline();
  }

  /** A saved page can only go to the nearest stop, and has to say itself why it does not. */
  typedOffline() {
    try {
      const lam = typedNumber(this.box.value);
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
  }
}
