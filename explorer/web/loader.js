// The script that Streamlit mounts. It comes as text with every component, so it only loads the rest.
// ui/assets.py puts ASSETS above this text: a version, and the address and hash of plotly.js and of our own code.

const SLOW = 10_000; // ms before a download is mentioned
const STALLED = 45_000; // ms before it is begun again; more at each attempt
const LONGEST_PAUSE = 8000; // ms between attempts

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const never = () => new Promise(() => {});
const script = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));

const troubles = new Map();
const notice = Object.assign(document.createElement("p"), { className: "load-notice" });
notice.setAttribute("role", "alert");

/** Says what is wrong with a file, or with no `text` that all is well. The page shows the latest trouble. */
function report(file, text) {
  troubles.delete(file);
  if (text) troubles.set(file, text);
  const latest = [...troubles.values()].at(-1);
  if (!latest) return notice.remove();
  if (!notice.isConnected) document.body.append(notice);
  if (notice.textContent !== latest) notice.textContent = latest;
}

/**
 * A file's content, however many attempts it takes. The hash refuses an error page and a file that was cut short.
 *
 * Streamlit's route sends no validators, so the first attempt takes any copy that the browser has. The others replace
 * that copy, since it may be the bad one.
 */
async function download(file, what) {
  const url = new URL(file.path, document.baseURI);
  const slow = setTimeout(() => troubles.has(file) || report(file, `Still loading ${what}…`), SLOW);
  for (let attempt = 0; ; attempt++) {
    try {
      const cache = attempt ? "reload" : "force-cache";
      const signal = AbortSignal.timeout(STALLED * (attempt + 1));
      const content = await (await fetch(url, { cache, signal, integrity: file.integrity })).blob();
      clearTimeout(slow);
      report(file);
      return content;
    } catch {
      if (attempt === 0) continue;
      report(file, `Could not load ${what}. Trying again…`);
      await pause(Math.min(250 * 2 ** attempt, LONGEST_PAUSE));
    }
  }
}

async function loadPlotly() {
  const src = script(await download(ASSETS.plotly, "the charts’ axes"));
  await new Promise((onload, onerror) => add("script", { src, onload, onerror }));
}

async function loadOurs() {
  const { modules, style } = JSON.parse(await (await download(ASSETS.ours, "the explorer")).text());
  add("style", { textContent: style });

  const addresses = {};
  function address(name) {
    const linked = () => modules[name].replace(/from "(.+\.js)"/g, (_, other) => `from "${address(other)}"`);
    addresses[name] ??= script(`${linked()}\n//# sourceURL=${name}`);
    return addresses[name];
  }
  window.explorerModule = (name) => import(address(name));
  try {
    return [await window.explorerModule("streamlit.js")];
  } catch (error) {
    report(error, "The explorer could not start in this browser. A newer browser may help.");
    reportError(error);
    return never();
  }
}

if (!window.explorerReady) {
  Object.assign(window, { explorerVersion: ASSETS.version, plotlyReady: loadPlotly(), explorerReady: loadOurs() });
}

// The tab has outlived its server, and the new one has other modules. The tab's storage keeps the tables meanwhile.
const outdated = window.explorerVersion !== ASSETS.version;
if (outdated) location.reload();

export default async function mount(component) {
  // For colors.css. Every component is mounted again when the theme changes. One in a menu inherits no theme.
  const { colorScheme } = getComputedStyle(component.parentElement);
  if (["light", "dark"].includes(colorScheme)) document.documentElement.dataset.theme = colorScheme;
  const [streamlit] = await (outdated ? never() : window.explorerReady);
  return streamlit.mount({ ...component, name: component.name.replace(`-${ASSETS.version}`, "") });
}
