// Choices that Python has yet to draw, and the scenes that are ready for some of them: see views/ready.py.

import { commitTyping, live, setLambda, subjectOf } from "./live.js";

const IDLE = 250; // ms without a change before the ready scenes are asked for

const made = new Map(); // by setting
let ready = { key: "", scenes: [] };
let asked = ["", ""]; // the last two requests: an answer can be lost, but a full server is not asked again and again
let timer;

/** Each scene on the page, as scene.js keeps it. */
export const scenes = new Set();

const switchable = () => [...scenes].filter(({ root }) => root.isConnected && root.subject?.choices);

/** What a control shows: `value`, unless the scene's `subject` is older than a choice that was made here. */
export function chosen(setting, value, subject) {
  const choice = made.get(setting);
  const applies = choice && (choice.view === subject.view || choice.number > live.lastAck);
  return applies && choice.number > subject.last_ack ? choice.value : value;
}

/** Whether what was drawn for some `choices` and `stops` is what the controls now ask for. */
export function suits({ choices, stops }, subject) {
  const isChosen = ([setting, value]) => choices[setting] === chosen(setting, value, subject);
  return Object.entries(subject.choices).every(isChosen) && stops.includes(live.lam);
}

export function readyFor(subject) {
  const found = ready.key === subject.ready && ready.scenes.find((scene) => suits(scene, subject));
  return found && { ...found, root: found.roots[subject.slot] };
}

/** Whether the page shows the choice of this setting without Python's answer. */
export const isDrawn = (setting) =>
  switchable().every(({ shown, root: { subject } }) => setting in subject.choices && suits(shown, subject));

/** Whether the page can show it whatever is still on its way: a scene for an earlier choice, or a typed λ. */
const isReady = (setting) =>
  live.lambdaIsDrawn() &&
  switchable().every(({ root: { subject } }) => setting in subject.choices && readyFor(subject));

export function choose(element, setting, value) {
  commitTyping();
  const choice = { value, view: subjectOf(element).view, number: Infinity };
  made.set(setting, choice);
  for (const scene of scenes) if (scene.root.subject?.slot) scene.choose();
  if (live.send)
    choice.number = live.send({ type: "choose", setting, value, ready: isReady(setting) ? ready.key : "" });
}

export function setReady(key, list) {
  ready = { key, scenes: list };
  setLambda(live.lam); // so that each scene picks again
}

/** What the page would ask for, unless it has those scenes or can have none. */
function missing() {
  const subject = switchable()[0]?.root.subject;
  if (!subject?.ready || readyFor(subject)) return false;
  const request = `${subject.ready} ${live.lam}`;
  return asked.some((each) => each !== request) && request;
}

/** Whether the ready scenes will be asked for in a moment. */
export const isPreparing = () => Boolean(timer && missing());

/** Asks for the ready scenes if they are missing, once the charts are drawn and nothing else is on its way. */
export function prepareSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    if (!missing() || live.outbox.length) return;
    if (live.holding || document.querySelector(".chart[aria-busy=true]")) return prepareSoon();
    asked = [asked[1], missing()];
    live.ask("prepare");
  }, IDLE);
}
