// What every part of the page shares: the current λ, what is being typed, and the messages to Python.

export const live = {
  lam: 0,
  /** Sends a message to Python. A saved page has no server, so there it stays null. */
  send: null,
  /** Whether the focus is on a control that moves between pages or lesson steps, and should stay there. */
  navigating: () => false,
  /** Set by the slider: move to the stop nearest some λ, and end that gesture. */
  scrub: () => {},
  settle: () => {},
  /** The last message that Python has acted on, and those sent since. */
  lastAck: 0,
  outbox: [],
  /** The last message that Python has seen. During slow work it is ahead of `lastAck`. */
  heard: 0,
  /** Sends a message that no gesture made, and so leaves what is being typed alone. */
  ask: null,
  /** Called for each message that is sent. */
  onWait: () => {},
  /** Set by the slider: whether the charts have the λ that it shows. */
  lambdaIsDrawn: () => true,
  /** The grid's table as Python last sent it, and what the grid does after each of Python's answers. */
  snapshot: null,
  onAnswer: () => {},
  /** Whether a handle on some chart is being dragged. */
  holding: false,
};

/** The view, table and columns that the scene around an element shows. */
export const subjectOf = (element) => element.closest(".scene")?.subject;

/** Sends a message that names the view that it was made on, and returns its number. */
export const sendFrom = (element, message) => live.send({ ...message, view: subjectOf(element).view });

let typing = null;

/** `commit` will run before any other action: a message, a click elsewhere, or typing somewhere else. */
export function beginTyping(element, commit) {
  if (typing?.element !== element) commitTyping();
  typing = { element, commit };
}

export function commitTyping() {
  const { commit } = typing ?? {};
  typing = null;
  commit?.();
}

// A finger that scrolls ends in pointercancel, and commits nothing.
addEventListener("pointerup", ({ target }) => typing?.element.contains(target) || commitTyping(), true);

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
