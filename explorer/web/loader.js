// The script that Streamlit mounts. It fetches the page's modules and plotly.js from this app's own server.
// Python puts ASSETS (the two folders' routes, plotly's version and the style sheets) above this text.

const address = (path) => new URL(`component/${path}`, document.baseURI).href;

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

// The route sends no validators, so left alone the browser would fetch 1.5 MB on every visit.
window.plotlyReady ??= fetch(address(`${ASSETS.plotly}/plotly.min.js?v=${ASSETS.version}`), { cache: "force-cache" })
  .then((response) => response.blob())
  .then((script) => load("script", { src: URL.createObjectURL(script) }));

window.explorerReady ??= Promise.all([
  import(address(`${ASSETS.web}/channel.js`)),
  import(address(`${ASSETS.web}/scene.js`)),
  ...ASSETS.styles.map((name) => load("link", { rel: "stylesheet", href: address(`${ASSETS.web}/styles/${name}`) })),
]);

// Streamlit reconnects without running the app, and a new session would then miss the next click.
let wake;
const app = document.querySelector(".stApp");
const onConnection = () => app.dataset.testConnectionState === "CONNECTED" && wake?.();
new MutationObserver(onConnection).observe(app, { attributeFilter: ["data-test-connection-state"] });

export default async function mount(component) {
  if (!component.data) wake = () => component.setStateValue("woken", Date.now());
  const [channel, scene] = await window.explorerReady;
  if (!component.data) return;
  if (component.name === "channel") return channel.default(component);
  const { data, parentElement } = component;
  const lineEnd = data.indexOf(10);
  const subject = JSON.parse(new TextDecoder().decode(data.subarray(0, lineEnd)));
  return scene.default({ parentElement, subject, data: data.subarray(lineEnd + 1) });
}
