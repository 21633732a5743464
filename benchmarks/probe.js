// Stopwatches that run inside the page.

const frame = () => new Promise(requestAnimationFrame);
const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
const readouts = () => [...document.querySelectorAll("[data-readout]")].map((each) => each.dataset.value).join();
const drawn = () => !document.querySelector(".chart:not([aria-busy=false])");

let paintings = 0;
const { clearRect } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...area) {
  paintings++;
  clearRect.apply(this, area);
};

// Each takes note of the page as it is, and returns a test for the change being complete.
const outcomes = {
  stock() {
    const [before] = texts(".gtitle");
    return () => texts(".gtitle").filter((title) => title !== before).length === 4;
  },
  fit() {
    const before = readouts();
    return () => readouts() && readouts() !== before && drawn();
  },
  /** New numbers, and a first frame of the marks' movement. */
  moved() {
    const [before, painted] = [readouts(), paintings];
    return () => readouts() !== before && paintings > painted;
  },
  view() {
    const view = () => document.querySelector(".st-key-view .scene").subject.choices.view;
    const before = view();
    return () => view() !== before && drawn();
  },
  shown: (selector) => () => document.querySelector(selector) && drawn(),
};

window.probe = {
  /** Milliseconds from the next event of this type to the paint that completes the outcome. */
  arm(type, outcome, detail) {
    const complete = outcomes[outcome](detail);
    this.elapsed = new Promise((heard) => addEventListener(type, heard, { once: true, capture: true })).then(
      async ({ timeStamp }) => {
        for (let done = false; !done; ) {
          if ((await frame()) - timeStamp > 20_000) throw new Error(`No ${outcome} after the ${type}.`);
          done = complete();
          await new Promise((painted) => setTimeout(painted));
          done ||= outcome === "moved" && complete(); // marks are painted later in the same frame
        }
        return performance.now() - timeStamp;
      },
    );
  },

  /** With the thumb held, move it on every frame for two seconds. */
  async frameRate(slider) {
    const began = await frame();
    let [frames, now] = [0, began];
    for (; now - began < 2000; frames++) {
      slider.value = slider.max * (0.05 + 0.9 * Math.abs(((frames / 30) % 2) - 1));
      slider.dispatchEvent(new Event("input"));
      now = await frame();
    }
    return (1000 * frames) / (now - began);
  },

  /** Scroll by two rows on every frame for two seconds, to and fro. */
  async scrollRate(viewport) {
    const began = await frame();
    let [frames, now] = [0, began];
    for (; now - began < 2000; frames++) {
      const room = viewport.scrollHeight - viewport.clientHeight;
      viewport.scrollTop = room - Math.abs(((60 * frames) % (2 * room)) - room);
      now = await frame();
    }
    return (1000 * frames) / (now - began);
  },

  countFits() {
    this.fits = 0;
    const seen = { attributeFilter: ["data-value"] };
    new MutationObserver(() => this.fits++).observe(document.querySelector("[data-readout=objective]"), seen);
  },
};
