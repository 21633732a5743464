// How numbers are written for people, and read from what people type.
// notation.py has the same rules for Python, and tests/number_cases.json holds both to them.

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const LARGEST = 1e50;
const LONGEST = 100; // characters
const PLAIN = {
  ...Object.fromEntries([...RAISED].map((raised, digit) => [raised, digit])),
  ...Object.fromEntries([..."⁻−–‒‐‑－"].map((minus) => [minus, "-"])),
  ...Object.fromEntries([..."×·xX"].map((times) => [times, "*"])),
  ...{ "＋": "+", "．": ".", "，": ",", "⁄": "/", "’": "'", E: "e", "½": " 1/2", "¼": " 1/4", "¾": " 3/4" },
};
const DIGIT = /\p{Nd}/u;
const FRACTION = /^([-+]?)([^-+/][^/]*)(?:\/([-+]?)([^/]+))?$/;
const MIXED = /^[-+]?(\d+) (\d+)\/\d+$/;
const SCIENTIFIC = /^([\d.,' ]+)(e[-+]?\d{1,3})?$/;
// Thousands come in threes, or as in India's 12,34,567.
const WITH_POINT = /^(?:(?:\d+|[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)$/;
const WITH_COMMA = /^(?:(?:\d+|[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*)(?:,\d*)?|,\d+)$/;

/**
 * Round for reading, but keep every digit of a whole part below a billion.
 * Rounding is as by hand: it starts from the shortest decimal for the float, and a half goes away from zero.
 * @param {number} value
 * @param {number} digits Significant digits, from 1 to 15. Zeros that end the decimals are dropped.
 * @example number(1234.5) // "1,235"
 */
export function number(value, digits = 4) {
  const sign = value < 0 ? "−" : "";
  if (!Number.isFinite(value)) return Math.abs(value) === Infinity ? `${sign}∞` : "NaN";
  const [figures, power] = rounded(Math.abs(value), digits);
  if (power < -4 || power >= 9) return `${sign}${pointed(figures, 1)}×10${superscript(power)}`;
  return sign + (power < 0 ? `0.${"0".repeat(-power - 1)}${figures}` : pointed(figures, power + 1));
}

/** The significant figures without trailing zeros, and the power of ten of the first. */
function rounded(size, digits) {
  const shortest = size.toExponential();
  const e = shortest.indexOf("e");
  const figures = shortest[0] + shortest.slice(2, e);
  const power = Number(shortest.slice(e + 1));
  const kept = power < 9 ? Math.max(digits, power + 1) : digits;
  if (figures.length <= kept) return [figures, power];
  const whole = String(Number(figures.slice(0, kept)) + (figures[kept] >= "5"));
  return [whole.replace(/0+$/, ""), power + whole.length - kept];
}

/** The figures with `places` of them before the point, in groups of three. */
function pointed(figures, places) {
  let text =
    figures.length > places ? `${figures.slice(0, places)}.${figures.slice(places)}` : figures.padEnd(places, "0");
  for (let at = places - 3; at > 0; at -= 3) text = `${text.slice(0, at)},${text.slice(at)}`;
  return text;
}

const superscript = (whole) => String(whole).replace(/./g, (digit) => RAISED[digit] ?? "⁻");

/**
 * The number typed into a box.
 * @param {string} text A decimal with either mark, grouped or not, a fraction or a power of ten.
 * @throws {RangeError} If it is no number, is ambiguous or is too large. The message never repeats the text.
 * @example typedNumber("2,899.8") // 2899.8
 */
export function typedNumber(text) {
  const plain = plainText(text);
  if (!plain) throw new RangeError("The box is empty. Type a number, such as 1.5 or 3/2 or 2e-3.");
  const [value, ...others] = plain.length <= LONGEST ? new Set(readings(plain)) : [];
  if (value === undefined) throw new RangeError("That is not a number. Write it like 1.5 or 3/2 or 2e-3.");
  if (others.length && plain.includes(",")) {
    throw new RangeError("That comma could mark thousands or decimals. Write it like 1234 or 1.234.");
  }
  if (others.length) {
    throw new RangeError("That space could mark thousands or a mixed number. Write it like 1250/3 or 1.25.");
  }
  if (!(Math.abs(value) <= LARGEST)) throw new RangeError("That number is too large. Keep it between −1e50 and 1e50.");
  return value;
}

/** Every value that plain text could mean. */
function readings(plain) {
  const [, sign, top = "", lowerSign, bottom = "1"] = plain.match(FRACTION) ?? [];
  const [tops, bottoms] = [decimals(top), decimals(bottom)];
  const mixed = plain.match(MIXED);
  if (mixed) tops.push(mixed[1] * bottom + Number(mixed[2]));
  if (tops.length && bottoms.includes(0)) throw new RangeError("A fraction cannot have 0 as its denominator.");
  const direction = (sign === "-") !== (lowerSign === "-") ? -1 : 1;
  return tops.flatMap((above) => bottoms.map((below) => (direction * above) / below));
}

/** The text in ASCII, with e for a power of ten, and spaces only where they could mean something. */
function plainText(text) {
  return text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/./gu, (character) => PLAIN[character] ?? (DIGIT.test(character) ? digitValue(character) : character))
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?([-+.,/*^]) ?/g, "$1")
    .replace(/^\((-.*)\)$/, "$1") // as an equation writes a negative term
    .replace(/^([^/]*)\*10\^/, "$1e") // not in 1/2×10³, which could be 500 or 0.0005
    .replace(/(^|[^\d.,])10\^/g, (_, before) => `${before}1e`);
}

/** Unicode lists the digits of every script from 0 to 9. */
function digitValue(digit) {
  let place = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - place - 1))) place++;
  return place % 10;
}

/** The values of an unsigned decimal, with a point and with a comma as its mark. */
function decimals(text) {
  const [, digits = "", exponent = ""] = text.match(SCIENTIFIC) ?? [];
  const point = WITH_POINT.test(digits) && digits.replace(/[,' ]/g, "");
  const comma = WITH_COMMA.test(digits) && digits.replace(/[.' ]/g, "").replace(",", ".");
  // The page writes decimal points, so 1.234 means just that. Nobody groups the thousands of 1,234e5.
  const spellings = digits.includes(".") ? [point || comma] : exponent ? [comma || point] : [point, comma];
  return spellings.filter(Boolean).map((spelling) => Number(spelling + exponent));
}
