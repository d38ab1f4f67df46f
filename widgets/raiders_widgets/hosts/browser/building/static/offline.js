// Hands the site to its service worker, and tells the page's footer how that stands.
const ROOT = new URL("../../", import.meta.url).href;
const EDITION = import.meta.url.split("/").at(-2);
const PATIENCE_MS = 15000;
const workers = navigator.serviceWorker;
const show = (standing) => (document.documentElement.dataset.offline = standing);

// The first exercise comes first: on a slow line, the rest of the site would hold it up.
function started() {
  const state = document.getElementById("state");
  return new Promise((resolve) => {
    const check = () => (!state || state.dataset.state === "ready") && resolve();
    if (state) new MutationObserver(check).observe(state, { attributes: true });
    setTimeout(resolve, PATIENCE_MS);
    check();
  });
}

async function keep() {
  const greet = () => workers.controller?.postMessage(EDITION);
  workers.addEventListener("message", ({ data }) => show(data.edition === EDITION ? "ready" : "outdated"));
  workers.addEventListener("controllerchange", greet);
  workers.startMessages();
  // Held for as long as the page is open, which keeps its edition's files.
  await new Promise((held) => navigator.locks.request(`raiders ${ROOT} ${EDITION}`, { mode: "shared" }, () => new Promise(() => held())));
  greet();
  await started();
  const registration = await workers.register(`${ROOT}service-worker.js`, { updateViaCache: "none" });
  const watch = () => {
    const worker = registration.installing;
    if (!worker || registration.active) return;
    show("saving");
    worker.addEventListener("statechange", () => worker.state === "redundant" && !registration.active && show("failed"));
  };
  watch();
  // A page that was reloaded past the cache has no controller.
  if (!workers.controller && registration.active) show("ready");
  // From a home screen, the site may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

document.addEventListener("click", (event) => event.target.closest("[data-act=new-edition]") && location.reload());
// Over plain HTTP a browser offers neither.
if (workers && navigator.locks) keep().catch(() => workers.controller || show("failed"));
