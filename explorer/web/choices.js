// Choices that Python has yet to draw, and the scenes that are ready for some of them: see views/ready.py.

import { decode } from "./decode.js";
import { commitTyping, live, subjectOf } from "./live.js";

const IDLE = 250; // ms without a change before the ready scenes are asked for

const made = new Map(); // by setting
let ready = { key: "", scenes: [] };
let asked; // the last request, so that one which cannot be met is not repeated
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

export function choose(element, setting, value) {
  commitTyping();
  const choice = { value, view: subjectOf(element).view, number: Infinity };
  made.set(setting, choice);
  for (const scene of scenes) if (scene.root.subject?.slot) scene.choose();
  if (live.send)
    choice.number = live.send({ type: "choose", setting, value, ready: isDrawn(setting) ? ready.key : "" });
}

export function setReady(key, list) {
  ready = { key, scenes: list };
}

/** Takes in each of Python's answers. If it is for a request, `content` has the scenes, unless there was no room. */
export function hearOfReady(key, content) {
  if (content.length) setReady(key, decode(content).root.scenes);
  clearTimeout(timer);
  live.preparing = true;
  timer = setTimeout(prepare, IDLE);
}

/** Only once the charts are drawn, and nothing else is on its way. */
function prepare() {
  const key = switchable()[0]?.root.subject.ready;
  const atHand = key === ready.key && ready.scenes[0]?.stops.includes(live.lam);
  const wanted = key && !atHand && asked !== `${key} ${live.lam}`;
  live.preparing = Boolean(wanted && (live.holding || document.querySelector(".chart[aria-busy=true]")));
  if (live.preparing) timer = setTimeout(prepare, IDLE);
  else if (wanted && !live.outbox.length) {
    asked = `${key} ${live.lam}`;
    live.ask("prepare");
  }
}
