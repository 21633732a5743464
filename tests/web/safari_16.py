"""What Safari 16.0 lacks and a programmer might reach for, by MDN's compatibility data.

Biome's `useBaseline` covers CSS properties, selectors and at-rules.
"""

GLOBALS = [
    *("CompressionStream", "DecompressionStream", "Float16Array", "Iterator", "OffscreenCanvas", "URLPattern"),
    *("cookieStore", "navigation", "requestIdleCallback", "scheduler"),
]
FUNCTIONS = [
    *("AbortSignal.any", "Array.fromAsync", "Error.isError", "Map.groupBy", "Math.sumPrecise", "Object.groupBy"),
    *("Promise.try", "Promise.withResolvers", "RegExp.escape", "Uint8Array.fromBase64", "URL.canParse", "URL.parse"),
]
METHODS = {
    "ArrayBuffer": ["transfer"],
    "Blob": ["bytes"],
    "CanvasRenderingContext2D": ["reset"],
    "CSSStyleSheet": ["replaceSync"],
    "Document": ["startViewTransition"],
    "Element": ["checkVisibility", "computedStyleMap", "requestFullscreen", "setHTMLUnsafe"],
    "HTMLElement": ["hidePopover", "showPopover", "togglePopover"],
    "Map": ["getOrInsert", "getOrInsertComputed"],
    "Response": ["bytes"],
    "Set": ["difference", "intersection", "isDisjointFrom", "isSubsetOf", "isSupersetOf", "union"],
    "String": ["isWellFormed", "toWellFormed"],
    "Uint8Array": ["toBase64", "toHex"],
}
ITERATOR_METHODS = ["drop", "every", "filter", "find", "flatMap", "forEach", "map", "reduce", "some", "take", "toArray"]

IN_JAVASCRIPT = {
    "a global": rf"(?<![\w.])({'|'.join(GLOBALS)})(\(|\.\w)",
    "a function": "|".join(FUNCTIONS),
    "a method": rf"\.({'|'.join(name for names in METHODS.values() for name in names)})\(",
    "an iterator's method": rf"\.((keys|values|entries)\(\)|matchAll\([^()]*\))\s*\.({'|'.join(ITERATOR_METHODS)})\(",
    "a property": r"\b(ariaDescription|aria\w+Elements?|popover|adoptedStyleSheets|userActivation)\b",
    "a lookbehind": r"\(\?<[=!]",
    "the v flag": r"/[dgimsy]*v[dgimsy]*[.,;)]",
    "a static block": r"\bstatic \{",
    "an import map or attribute": r"importmap|\" with \{",
}
IN_CSS = {
    "nesting": r"(?m)^\s*&",
    "a function": r"\b(light-dark|color-mix|contrast-color|round|abs|linear)\(|\(from ",
    "a media query of level 4": r"@media (not \(|[^{]*([<>=]| or ))",
    "a unit": r"\dr?(lh|cap)\b",
    "a shorthand that needs a prefix": r"text-decoration: [\w-]+ ",
}
