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

const formats = new Map();
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** Round for reading, but keep every digit of a whole part below a billion. */
export function number(value, digits = 4) {
  const size = Math.abs(value);
  if (!formats.has(digits)) formats.set(digits, new Intl.NumberFormat("en", { maximumSignificantDigits: digits }));
  let text = (size >= 10 ** (digits - 1) ? whole : formats.get(digits)).format(value + 0);
  if (size && (size < 1e-4 || size >= 1e9)) {
    const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
    text = `${Number(mantissa)}×10${[...String(Number(exponent))].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻").join("")}`;
  }
  return text.replace("-", "−");
}
