// The script that Streamlit mounts. It comes as text with every component, so it only loads the rest.
// Python puts ASSETS (the two folders' routes, plotly's version, the modules and the style sheets) above this text.

const address = (path) => new URL(path, document.baseURI).href;

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

// Streamlit's route sends no validators, so left alone the browser would fetch 1.5 MB on every visit.
window.plotlyReady ??= fetch(address(`${ASSETS.plotly}/plotly.min.js?v=${ASSETS.version}`), { cache: "force-cache" })
  .then((response) => response.blob())
  .then((script) => load("script", { src: URL.createObjectURL(script) }));

window.explorerReady ??= Promise.all([
  import(address(`${ASSETS.web}/streamlit.js`)),
  // Left to find each other, the modules would take a round trip for each level of imports.
  ...ASSETS.modules.map((name) => import(address(`${ASSETS.web}/${name}`))),
  ...ASSETS.styles.map((name) => load("link", { rel: "stylesheet", href: address(`${ASSETS.web}/styles/${name}`) })),
]);

export default async function mount(component) {
  // For colors.css. Every component is mounted again when the theme changes.
  document.documentElement.dataset.theme = getComputedStyle(component.parentElement).colorScheme;
  const [streamlit] = await window.explorerReady;
  return streamlit.mount(component);
}
