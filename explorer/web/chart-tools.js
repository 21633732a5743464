// The buttons above a chart: zooming, saving a picture, and enlarging it to fill its view.

import { make, scrollToTop } from "./dom.js";
import { savePicture } from "./picture.js";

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

export class Tools {
  enlarged = false;

  constructor(chart) {
    this.chart = chart;
    this.reset = textButton("Reset zoom", () => chart.zoom.reset());
    this.steps = [
      iconButton("farther", "Zoom out", () => chart.zoom.step(1 / 2)),
      iconButton("closer", "Zoom in", () => chart.zoom.step(2)),
    ];
    this.save = iconButton("save", "Save as PNG", () => savePicture(chart));
    this.enlarger = iconButton("enlarge", "Enlarge and zoom", () => this.enlarge(true));
    this.closer = textButton("Close", () => this.enlarge(false));
    /** Buttons that come and go lie over the note, so that the chart does not move. */
    this.passing = make("span.passing", {}, this.reset);
    this.element = make("span.tools", {}, this.passing, ...this.steps, this.save, this.enlarger, this.closer);
    this.onKey = ({ key, target, defaultPrevented }) => {
      const elsewhere = defaultPrevented || target.closest?.("input[type=text], textarea, [role=dialog]");
      if (key === "Escape" && !elsewhere) this.enlarge(false);
    };
  }

  update() {
    const { element, node, zoom } = this.chart;
    this.save.ariaLabel = `Save as PNG: ${node.title}`;
    this.enlarger.ariaLabel = `Enlarge: ${node.title}`;
    this.reset.hidden = !zoom.active;
    this.enlarger.hidden = this.enlarged;
    for (const button of [...this.steps, this.closer]) button.hidden = !this.enlarged;
    element.classList.toggle("enlarged", this.enlarged);
    element.classList.toggle("zoomed", zoom.active);
  }

  enlarge(enlarged) {
    const { element, zoom } = this.chart;
    this.setEnlarged(enlarged);
    if (!enlarged) zoom.reset();
    this.update();
    (enlarged ? this.closer : this.enlarger).focus({ preventScroll: true });
    const { top, bottom } = element.getBoundingClientRect();
    const covered = top < Number.parseFloat(getComputedStyle(element).scrollMarginTop) - 1;
    if (covered || bottom > innerHeight) scrollToTop(element);
  }

  setEnlarged(enlarged) {
    this.enlarged = enlarged;
    (enlarged ? addEventListener : removeEventListener)("keydown", this.onKey);
  }
}
