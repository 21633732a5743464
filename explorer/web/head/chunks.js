// Streamlit fetches the code for each kind of element when it is first needed. If that fails it never tries again, so
// only a reload helps. This runs in the page's head, since the failed code may be what mounts ours.

{
  let touched = false;
  const touch = () => {
    touched = true;
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, touch, true);

  const arrives = (url) =>
    fetch(url, { cache: "reload" }).then(
      (response) => response.ok && !response.headers.get("content-type")?.includes("html"),
      () => false,
    );

  async function recover({ payload }) {
    const notice = document.body.appendChild(document.createElement("p"));
    Object.assign(notice, { className: "load-notice", textContent: "Part of the page did not load. Reload the page." });
    notice.setAttribute("role", "alert");
    // Never twice in a row, nor once the visitor has begun work. Safari does not name the file.
    const [url] = payload.message.match(/https?:\S+/) ?? [];
    if (!url || performance.getEntriesByType("navigation")[0]?.type === "reload") return;
    do await new Promise((resume) => setTimeout(resume, 2000));
    while (!(await arrives(url)));
    if (!touched) location.reload();
  }

  addEventListener("vite:preloadError", recover, { once: true });
}
