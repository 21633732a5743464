// What every part of the page shares: the current λ, and the way to Python.

export const live = {
  lam: 0,
  /** Replaced by the courier. A saved page has no server, so there it stays null. */
  send: null,
  /** Set by the dial: move to the stop nearest some λ, and end that gesture. */
  scrub: () => {},
  settle: () => {},
  /** The last message that Python has acted on. */
  heard: 0,
  /** Whether a handle on some chart is in hand. */
  holding: false,
};

const followers = new Set();

/** Calls `follower` whenever λ changes, for as long as `element` is on the page. */
export function follow(element, follower) {
  followers.add({ element, follower });
}

export function setLambda(lam) {
  live.lam = lam;
  for (const entry of followers) {
    if (entry.element.isConnected) entry.follower();
    else followers.delete(entry);
  }
}

/** The index of the closest of some ascending values. */
export function nearest(values, target) {
  const above = values.findIndex((value) => value >= target);
  if (above < 0) return values.length - 1;
  return above > 0 && target - values[above - 1] < values[above] - target ? above - 1 : above;
}
