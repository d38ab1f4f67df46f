// Keeps one edition of the site whole. The build puts EDITION and FILES before this. FILES has the SHA-256
// of each file, or null for a page, which some hosts add to: a page must name its edition instead.
const ROOT = new URL("./", location).href;
// Several sites may share a host, and so its caches.
const FAMILY = `raiders ${ROOT} `;
const CACHE = FAMILY + EDITION;
const AT_ONCE = 6;

const family = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY));

// A fresh response, since a browser won't show a page that was kept with a redirect in its history.
async function checked(path, response) {
  if (!response?.ok) return null;
  const body = await response.arrayBuffer();
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const isRight = FILES[path] ? btoa(String.fromCharCode(...sum)) === FILES[path] : new TextDecoder().decode(body).includes(`/${EDITION}/`);
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream", "Content-Length": body.byteLength };
  return isRight ? new Response(body, { headers }) : null;
}

// The page has just fetched the large files, and an earlier edition may have had the same.
async function download(path) {
  const url = ROOT + path;
  const found =
    (await checked(path, await caches.match(url))) ??
    (await checked(path, await fetch(url, { cache: "force-cache" }))) ??
    (await checked(path, await fetch(url, { cache: "reload" })));
  if (!found) throw new Error(`${path} is missing, or is not of edition ${EDITION}`);
  return found;
}

// If the host is part way through an upload, this fails, the old edition stays, and the next visit tries again.
async function install() {
  const cache = await caches.open(CACHE);
  const waiting = Object.keys(FILES);
  const work = async () => {
    for (let path; (path = waiting.pop()); ) await cache.put(ROOT + path, await download(path));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await skipWaiting();
}

function pathOf(url) {
  const path = (url.origin + url.pathname).slice(ROOT.length).replace(/(^|\/)$/, "$1index.html");
  // Some hosts drop a page's ending from its address.
  return Object.hasOwn(FILES, `${path}.html`) ? `${path}.html` : path;
}

async function answer(request) {
  const path = pathOf(new URL(request.url));
  if (Object.hasOwn(FILES, `${path}/index.html`)) return Response.redirect(`${ROOT}${path}/`);
  // A tab that is still on an earlier edition asks for that edition's folders.
  const names = Object.hasOwn(FILES, path) ? [CACHE] : /^(assets\/|pyodide-)/.test(path) ? await family() : [];
  for (const cacheName of names) {
    const found = await caches.match(ROOT + path, { cacheName });
    if (found) return found;
  }
  return fetch(request);
}

// Each open page holds a lock with the name of its edition's cache.
async function forgetUnused() {
  const names = await family();
  const held = (await navigator.locks.query()).held.map((lock) => lock.name);
  if (registration.installing || registration.waiting) return;
  await Promise.all(names.filter((name) => name !== CACHE && !held.includes(name)).map((name) => caches.delete(name)));
}

// The browser, or its user, may have emptied the cache and left this worker.
async function mend() {
  if ((await (await caches.open(CACHE)).keys()).length < Object.keys(FILES).length) await install();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event.request));
});
addEventListener("message", (event) => {
  const report = async () => {
    await mend();
    event.source.postMessage({ edition: EDITION });
    if (event.data === EDITION) await forgetUnused();
  };
  event.waitUntil(report());
});
