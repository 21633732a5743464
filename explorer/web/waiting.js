// What the page is waiting for: messages and clicks that have no answer yet, and work that Python reports.

import { isDrawn } from "./choices.js";
import { live } from "./live.js";

const PATIENCE = 500; // ms of waiting before anything shows
const SILENCE = 3000; // ms without news of Python's work before it is no longer said to go on

/** How much of the page a wait puts out of date. Each includes those before it. */
export const OUTDATED = { nothing: 0, scripts: 1, everything: 2 };

/** A wait that is `silent` shows only if some of what it puts out of date is on the page. */
function effectOf({ type, setting }) {
  if (["ping", "prepare", "not_stored"].includes(type)) return { outdated: OUTDATED.nothing, silent: true };
  if (type === "show_cells") return { outdated: OUTDATED.nothing };
  const drawn = type === "choose" ? isDrawn(setting) : type.endsWith("_lambda") && live.lambdaIsDrawn();
  return drawn ? { outdated: OUTDATED.scripts, silent: true } : { outdated: OUTDATED.everything };
}

export const needsPage = (message) => effectOf(message).outdated === OUTDATED.everything;

export class Waiting {
  sentAt = new Map(); // by the message's number
  clicks = [];
  work = null;
  late = false;

  constructor(now = () => performance.now()) {
    this.now = now;
  }

  /** One of Streamlit's controls has asked for a run. It is `alone` if no run is going on. */
  clicked(outdated, { alone, withMessage }) {
    const first = alone && !this.clicks.length && !live.outbox.length;
    this.clicks.push({ since: this.now(), outdated, first, withMessage });
  }

  /** Python has answered, or has reported its `work`. */
  heard({ wholePage, work }) {
    const now = this.now();
    const since = Math.min(this.work?.since ?? now - PATIENCE / 2, ...this.clicks.map((click) => click.since));
    this.work = work && { ...work, since, heardAt: now };
    // A click has no number, so unless it went first this may answer something else. A later message's answer is proof.
    this.clicks = this.clicks.filter(({ first, proof }) => !(first ? wholePage : proof <= live.heard));
    const doubtful = this.clicks.filter(({ first, proof }) => !first && !proof);
    if (!doubtful.length) return;
    // A click that left with a message is held back like that message, until a redraw stops the work.
    const proof = live.ask(work && doubtful.some(({ withMessage }) => withMessage) ? "redraw" : "ping");
    for (const click of doubtful) click.proof = proof;
  }

  /**
   * What to show, or null if nothing is awaited. Until `late`, that is nothing. `trouble` is "offline", "uploading" or
   * "reading", and `onPage` tells whether the page has any part that a wait puts out of date.
   */
  status(trouble, onPage) {
    const now = this.now();
    this.sentAt = new Map(live.outbox.map(({ number }) => [number, this.sentAt.get(number) ?? now]));
    this.troubleSince = trouble && (this.troubleSince || now);
    const messages = live.outbox
      .filter(({ number, type }) => number > live.heard || type.endsWith("_lambda"))
      .map((message) => ({ ...effectOf(message), since: this.sentAt.get(message.number), held: message.held }));
    const waits = [...messages, ...this.clicks];
    if (this.work) waits.push({ ...this.work, outdated: OUTDATED.everything });
    if (trouble) waits.push({ since: this.troubleSince, outdated: OUTDATED.nothing });

    const shown = waits.filter(({ silent, outdated }) => !silent || onPage(outdated));
    // Once late, the page stays so until all is answered. A drag always has a move on its way, so that does not count.
    this.late = shown.some(({ since, held }) => now - since >= PATIENCE || (this.late && !held));
    if (!this.late) return waits.length ? { late: false, outdated: OUTDATED.nothing } : null;

    const working = trouble !== "offline" && now - this.work?.heardAt < SILENCE;
    return {
      late: true,
      outdated: Math.max(...shown.map(({ outdated }) => outdated)),
      doing: working ? this.work.doing : (TROUBLES[trouble] ?? "Waiting for the server"),
      done: working ? this.work.done : null,
    };
  }
}

const TROUBLES = {
  offline: "Waiting for a connection to the server",
  uploading: "Sending the file",
  reading: "Waiting for the server to read the file",
};
