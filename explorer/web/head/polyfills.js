// Runs before Streamlit's own script, which otherwise leaves a blank page in Safari before 18.4. It changes nothing in
// newer browsers. `add_head_scripts` in ui/workarounds.py puts it into the page.

{
  const compiles = (pattern, flags) => {
    try {
      return Boolean(new RegExp(pattern, flags));
    } catch {
      return false;
    }
  };

  // Safari 18.4: turning an iterator into an array.
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    const value = function () {
      return [...this];
    };
    Object.defineProperty(iterators, "toArray", { value, writable: true, configurable: true });
  }

  // Safari 17: the v flag. Streamlit's patterns mean the same with u, once each [A--B] is written (?:(?!B)A).
  if (!compiles("", "v")) {
    const difference = /\[(\\p\{\w+\}|\(\?:.*\))--(\\[pu]\{\w+\}|\\-)\]/;
    const spelledOut = (pattern) =>
      difference.test(pattern) ? spelledOut(pattern.replace(difference, "(?:(?![$2])$1)")) : pattern;
    const older = ([pattern, flags]) =>
      flags?.includes("v") ? [spelledOut(pattern.source ?? pattern), flags.replace("v", "u")] : [pattern, flags];
    window.RegExp = new Proxy(RegExp, {
      apply: (original, _, given) => original(...older(given)),
      construct: (original, given, kind) => Reflect.construct(original, older(given), kind),
    });
  }

  // Safari 16.4: lookbehind. Without it, Streamlit's script cannot even be parsed.
  if (!compiles("(?<=a)")) {
    addEventListener("DOMContentLoaded", () =>
      document.body.prepend("This browser is too old for the app. On an iPad or iPhone, update to 16.4 or later."),
    );
  }
}
