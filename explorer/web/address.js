// The address's fragment, which carries what is too long for its query. No server receives it, so Python hears of it
// only from here. session/links.py has the format.

const CLOUD_FRAME = "/~/+/";
const MORE = "more"; // the query's key for the fragment's checksum

/** The window whose address the visitor sees. Community Cloud shows the app in a frame of a page of its own. */
export function outerWindow() {
  try {
    return location.pathname.includes(CLOUD_FRAME) && parent.origin === location.origin ? parent : window;
  } catch {
    return window; // the parent is another site
  }
}

const PAGE = /\/(explore|lessons|practice)\/?$/;

export const pageOf = ({ pathname }) => PAGE.exec(pathname)?.[1] ?? "explore";

/** Where the paths of this window's pages begin. */
export const appPath = () => location.pathname.replace(PAGE, "").replace(/\/?$/, "/");

/** Where links to Explore begin. Streamlit's own answer can be the address of a course page around the app. */
export const appAddress = () =>
  location.origin + (outerWindow() === window ? appPath() : appPath().replace(CLOUD_FRAME, "/"));

/** Which frame of a course page the app is in, such as ".1". Empty if it is in none. */
export function framePlace(frame = outerWindow()) {
  const { parent } = frame;
  if (parent === frame) return "";
  return `${framePlace(parent)}.${Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(frame)}`;
}

const checksum = ({ search }) => new URLSearchParams(search).get(MORE);

/** The fragment that goes with the query. The outer page can have dropped it already, but its first address has it. */
export function readFragment() {
  const outer = outerWindow();
  const first = outer.performance.getEntriesByType("navigation").map(({ name }) => new URL(name));
  const addresses = [location, outer.location, ...first];
  return addresses.find((each) => each.hash && checksum(each) === checksum(location))?.hash.slice(1) ?? "";
}

const known = new Map(); // fragments, by their checksums

/** Keeps a fragment in the address whenever the query asks for it. Streamlit drops it with each change of the query. */
export function keepFragment(fragment) {
  if (fragment?.checksum) known.set(fragment.checksum, `#${fragment.text}`);
  for (const { location, history } of new Set([window, outerWindow()])) {
    const hash = checksum(location) ? (known.get(checksum(location)) ?? location.hash) : "";
    if (location.hash !== hash) history.replaceState(history.state, "", location.pathname + location.search + hash);
  }
}

/** Calls `moved` with the query and the fragment after Back, Forward, or a link that differs only in its fragment. */
export function watchAddress(moved) {
  addEventListener("popstate", () => moved(location.search, readFragment()));
  const outer = outerWindow();
  if (outer === window) return;
  outer.addEventListener("popstate", () => {
    const { pathname, search, hash } = outer.location;
    if (location.pathname.endsWith(pathname)) moved(search, hash.slice(1));
  });
  // The outer page rewrites its address when Streamlit sends it a message, and may drop the fragment.
  outer.addEventListener("message", () => setTimeout(keepFragment));
  if (readFragment()) keepFragment({ checksum: checksum(location), text: readFragment() });
}
