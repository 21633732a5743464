// Small helpers for elements and their text.

export const DOUBLE_CLICK = 500; // ms

export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** For an element that holds only text. Its text node is kept, as a new one would need a new layout box. */
export function setText(element, text) {
  if (element.textContent !== text) (element.firstChild ?? element).textContent = text;
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
