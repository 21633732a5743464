// What the page shows while it waits: a sentence over a bar, and the numbers that are out of date, faded.

import { make, setText } from "./dom.js";

export class WaitingSign {
  faded = [];

  constructor() {
    this.doing = make("span");
    this.note = make("span.note");
    this.bar = make("div.bar", {}, make("div"));
    this.bar.setAttribute("role", "progressbar");
    this.bar.setAttribute("aria-label", "Progress");
    const words = make("p", {}, this.doing, this.note);
    words.setAttribute("role", "status");
    this.element = make("div.waiting", {}, words, this.bar);
    this.show(null, []);
  }

  /** `status` is from waiting.js, and `outdated` lists the elements to fade. */
  show(status, outdated) {
    const { late = false, doing, done } = status ?? {};
    this.element.classList.toggle("late", late);
    this.bar.hidden = !late;
    setText(this.doing, late ? `${doing}…` : "");
    setText(this.note, outdated.length ? " Faded numbers are out of date." : "");
    // The share is an estimate, so the bar is never full.
    const percent = done ? Math.round(95 * done) : null;
    this.bar.firstChild.style.width = percent === null ? "" : `${percent}%`;
    set(this.bar, "aria-valuenow", percent);

    for (const element of this.faded) if (!outdated.includes(element)) fade(element, null);
    for (const element of outdated) fade(element, true);
    this.faded = outdated;
  }
}

function fade(element, value) {
  for (const name of ["aria-busy", "data-outdated"]) set(element, name, value);
}

function set(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}
