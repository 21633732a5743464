// The line above a chart: its title and note, and buttons to save it, to enlarge it within its view, and to zoom.

import { make, scrollToTop, setText } from "../dom.js";
import { subjectOf } from "../live.js";

const ICONS = {
  save: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  enlarge: "M9.5 2.5h4v4M13.5 2.5 9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4",
  closer: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5 14 14M5 7h4M7 5v4",
  farther: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5 14 14M5 7h4",
};

function iconButton(icon, title, onclick) {
  const innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  return make(`button.icon.${icon}`, { type: "button", title, ariaLabel: title, innerHTML, onclick });
}

const textButton = (text, onclick) => make("button.action", { type: "button", hidden: true, onclick }, text);

export class Caption {
  enlarged = false;

  /** `chart` has an `element`, and a `zoom` unless it is one that cannot be zoomed. */
  constructor(chart, save) {
    this.chart = chart;
    const { zoom } = chart;
    this.title = make("span.title");
    this.note = make("span.note");
    this.unzoomer = textButton("Reset zoom", () => {
      zoom.clear();
      (this.enlarged ? this.closer : this.enlarger).focus({ preventScroll: true });
    });
    this.steps = zoom
      ? [iconButton("farther", "Zoom out", () => zoom.step(1 / 2)), iconButton("closer", "Zoom in", () => zoom.step(2))]
      : [];
    this.save = iconButton("save", "Save as PNG", save);
    this.enlarger = iconButton("enlarge", zoom ? "Enlarge and zoom" : "Enlarge", () => this.enlarge(true));
    this.closer = textButton("Close", () => this.enlarge(false));
    /** Buttons that come and go lie over the note, so that the chart does not move. */
    this.passing = make("span.passing", {}, this.unzoomer);
    const tools = make("span.tools", {}, this.passing, ...this.steps, this.save, this.enlarger, this.closer);
    this.element = make("figcaption", {}, make("span.words", {}, this.title, " ", this.note), tools);
    this.onKey = ({ key, target, defaultPrevented }) => {
      const elsewhere = defaultPrevented || target.closest?.("input[type=text], textarea, [role=dialog]");
      if (key === "Escape" && !elsewhere) this.enlarge(false);
    };
  }

  /** Another dataset or lesson step begins with all of its charts. */
  update({ title, note = "", touchNote }) {
    const { view } = subjectOf(this.element) ?? {};
    if (view !== this.view) this.setEnlarged(false);
    this.view = view;
    setText(this.title, title);
    setText(this.note, (matchMedia("(pointer: coarse)").matches && touchNote) || note);
    this.save.setAttribute("aria-label", `Save as PNG: ${title}`);
    this.enlarger.setAttribute("aria-label", `Enlarge: ${title}`);
    this.showButtons();
  }

  showButtons() {
    const { element, zoom } = this.chart;
    this.unzoomer.hidden = !zoom?.active;
    this.enlarger.hidden = this.enlarged;
    for (const button of [...this.steps, this.closer]) button.hidden = !this.enlarged;
    element.classList.toggle("enlarged", this.enlarged);
    if (this.enlarged) this.markAncestors(true);
    element.classList.toggle("zoomed", Boolean(zoom?.active));
  }

  enlarge(enlarged) {
    const { element, zoom } = this.chart;
    this.setEnlarged(enlarged);
    if (!enlarged) zoom?.clear();
    this.showButtons();
    (enlarged ? this.closer : this.enlarger).focus({ preventScroll: true });
    const { top, bottom } = element.getBoundingClientRect();
    const covered = top < Number.parseFloat(getComputedStyle(element).scrollMarginTop) - 1;
    if (covered || bottom > innerHeight) scrollToTop(element);
  }

  markAncestors(on) {
    let box = this.chart.element.parentElement;
    for (; box && !box.matches(".scene"); box = box.parentElement) box.toggleAttribute("data-holds-enlarged", on);
  }

  setEnlarged(enlarged) {
    if (this.enlarged) this.markAncestors(false);
    this.enlarged = enlarged;
    (enlarged ? addEventListener : removeEventListener)("keydown", this.onKey);
  }

  dispose() {
    this.setEnlarged(false);
  }
}
