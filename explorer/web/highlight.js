// The one predictor that stands out everywhere. Any element of a scene with `data-predictor` chooses it when clicked.

const followers = new Set();
let current = null;
let among; // names the list of predictors that `current` is a position in

/** The predictor's position from 0, or null. */
export const highlighted = () => current;

export function toggleHighlight(predictor) {
  current = predictor === current ? null : predictor;
  markElements(document);
  for (const entry of followers) {
    if (entry.element.isConnected) entry.callback(current);
    else followers.delete(entry);
  }
}

/** Calls `callback` whenever the highlight changes, for as long as `element` is on the page. */
export function onHighlight(element, callback) {
  followers.add({ element, callback });
}

/** Called when a scene has been drawn. Other predictors end the highlight. */
export function keepHighlight(root) {
  const { predictors = among } = root.subject ?? {};
  if (predictors !== among && current !== null) toggleHighlight(current);
  among = predictors;
  if (current !== null) markElements(root);
}

function markElements(root) {
  for (const element of root.querySelectorAll("[data-predictor]")) {
    element.classList.toggle("highlighted", element.dataset.predictor === String(current));
  }
}

addEventListener("click", ({ target }) => {
  const element = target.closest?.(".scene [data-predictor]");
  if (element) toggleHighlight(Number(element.dataset.predictor));
});
