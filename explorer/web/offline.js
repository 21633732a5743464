// The saved page: the scenes of views/offline.py, with no Python behind them.

import { setReady } from "./choices.js";
import { decode } from "./decode.js";
import { live } from "./live.js";
import { render } from "./scene.js";

/** Fills the elements whose ids are those of the slots. Returns a function that draws them again. */
export function start(bytes) {
  const { scenes, controls, choices, lam } = decode(bytes).root;
  const first = scenes.find((scene) => Object.entries(choices).every(([name, value]) => scene.choices[name] === value));
  const subject = { saved: true, last_ack: 0, ready: "saved" };
  live.lam = lam;
  setReady(subject.ready, scenes);
  return () => {
    render(document.getElementById("controls"), { root: controls }, { ...subject, slot: "controls" });
    for (const [slot, root] of Object.entries(first.roots)) {
      render(document.getElementById(slot), { root, stops: first.stops }, { ...subject, slot, choices, lam: live.lam });
    }
  };
}
