// Small helpers for elements and their text.

export const DOUBLE_CLICK = 500; // ms
const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = ["svg", "path"];

export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const bare = SVG_TAGS.includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const element = Object.assign(bare, properties);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** For an element that holds only text. Its text node is kept, as a new one would need a new layout box. */
export function setText(element, text) {
  if (element.textContent !== text) (element.firstChild ?? element).textContent = text;
}

/** Scrolls the nearest box that can, to put an element at its top. `scrollIntoView` would move a course page too. */
export function scrollToTop(element) {
  let box = element.parentElement;
  const scrolls = () => box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
  while (box && !scrolls()) box = box.parentElement;
  const margin = Number.parseFloat(getComputedStyle(element).scrollMarginTop);
  box?.scrollBy(0, element.getBoundingClientRect().top - box.getBoundingClientRect().top - margin);
}

/** Focuses an element and brings it into sight. It takes no focus from a course page, and does not scroll one. */
export function focusInPlace(element) {
  if (parent === window || document.hasFocus()) element.focus({ preventScroll: true });
  scrollToTop(element);
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
