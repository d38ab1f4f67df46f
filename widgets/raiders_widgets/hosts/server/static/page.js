// A page's connection to its server.
import { lesson, showPage, showParts, showPassage, showTheme } from "./parts.js";
import { download } from "./surface.js";

const LEAVING = 1000;
const LOST = 4000;
const PAUSED = 4001;
const PING_MS = 5000;
const SILENCE_MS = 10000;
const COUNT_MS = 250;
const URGENT_SECONDS = 10;
const state = document.getElementById("state");
let socket = null;
let attempt = null;
let retry = null;
let opened = 0;
let heard = 0;
let asked = 0;
let seen = 0;
let notebook = null;
// Where in its lesson a link has led, until that lesson is shown.
let bound = null;
let serverAhead = 0;

// What is done with no connection is dropped, and the server drops what comes too long after its `at`.
function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  asked ||= Date.now();
  socket.send(JSON.stringify({ ...request, at: Date.now() - opened }));
}

function turnTo(page) {
  showPage(page);
  for (const [name, words] of Object.entries(page.words)) state.querySelector(`[data-words=${name}]`).textContent = words;
  // In a class, the server says which lesson all of a learner's tabs are on.
  if (!page.notebook) return;
  // An address that was asked for wins. A reloaded or restored one may be from before the teacher's sending.
  const isAskedFor = !notebook && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isAskedFor && location.hash && location.hash !== `#${page.notebook}`) send({ do: "open", notebook: location.hash.slice(1) });
  if (notebook && (page.notebook !== notebook || page.sending !== lesson.dataset.sending)) scrollTo(0, 0);
  lesson.dataset.sending = page.sending;
  if (location.hash !== `#${page.notebook}`) history[notebook ? "pushState" : "replaceState"](null, "", `#${page.notebook}`);
  notebook = page.notebook;
}

// By the server's clock, since a phone's may be wrong.
function countDown() {
  for (const timer of lesson.querySelectorAll("[data-until]")) {
    const left = Math.ceil((timer.dataset.until - serverAhead - Date.now()) / 1000);
    const shown = "overruns" in timer.dataset ? Math.abs(left) : Math.max(0, left);
    const text = `${shown && left < 0 ? "+" : ""}${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`;
    if (timer.dataset.left !== text) timer.dataset.left = text;
    timer.toggleAttribute("data-urgent", left <= URGENT_SECONDS);
  }
}

function receive({ data }) {
  [heard, asked] = [Date.now(), 0];
  const news = JSON.parse(data);
  // A restarted server draws the same lesson in new parts, and the page is short until they are filled.
  const top = news.page && news.page.view !== lesson.dataset.view && (news.page.notebook ?? null) === notebook && (news.page.sending ?? "0") === lesson.dataset.sending && scrollY;
  if (news.page) turnTo(news.page);
  showParts(news.parts ?? {}, send);
  if (top) scrollTo({ top, behavior: "instant" });
  if (news.page && bound && bound.notebook === notebook) showPassage(bound.anchor), (bound = null);
  if (news.page) showTheme(), (state.dataset.state = "ready");
  if (news.now) serverAhead = news.now - Date.now();
  countDown();
  if (news.download) download(news);
  if (news.recorded > seen) send({ do: "seen", number: (seen = news.recorded) });
}

function hangUp(code) {
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close(code);
  }
  socket = attempt = null;
  clearTimeout(retry);
}

function drop(name, wait) {
  hangUp(LOST);
  state.dataset.state = name;
  // Spread out, since a whole class loses the server at the same moment.
  if (name !== "paused") retry = setTimeout(reconnect, wait * (1 + Math.random()));
}

function connect() {
  const { root, address, view } = lesson.dataset;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${root}/channel?${new URLSearchParams({ address, view })}`);
  heard = asked = Date.now();
  socket.onopen = () => {
    opened = Date.now();
    send(seen ? { do: "seen", number: seen } : { do: "ping" });
  };
  socket.onmessage = receive;
  // A page that was asleep when it was paused has only now been woken by its reader.
  socket.onclose = ({ code }) =>
    drop(code === PAUSED && (document.hidden || Date.now() - heard < PING_MS + SILENCE_MS) ? "paused" : "connecting", 300);
}

async function reconnect() {
  const { root, edition } = lesson.dataset;
  const options = { method: "POST", redirect: "manual", signal: AbortSignal.timeout?.(SILENCE_MS) };
  const asking = (attempt = fetch(`${root}/seat?edition=${edition}`, options).catch(() => null));
  const seat = await asking;
  if (attempt !== asking) return;
  if (seat?.status === 403 || seat?.type === "opaqueredirect") location.reload();
  else if (seat?.ok) connect();
  else drop(seat?.status === 503 && root === "/class" ? "full" : "connecting", seat ? 2000 : 700);
}

// A phone that has slept, or changed network, is never told that its connection is gone.
function checkLine() {
  if (socket && asked && Date.now() - asked > SILENCE_MS) drop("connecting", 0);
  else if (Date.now() - heard > PING_MS && !asked) send({ do: "ping" });
}

function wake() {
  if (document.hidden) return;
  if (state.dataset.state === "paused") drop("connecting", 0);
  else checkLine();
}

function follow(event) {
  const link = event.target.closest("a[href]")?.getAttribute("href").match(/([\w-]+)\.ipynb(#.*)?$/);
  const code = event.target.closest("[data-language]")?.dataset.language;
  if (code) send({ do: "language", code });
  // Before a class's page has connected, the link itself does the same.
  if (!link || !notebook || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  bound = link[2] && { notebook: link[1], anchor: link[2].slice(1) };
  send({ do: "open", notebook: link[1] });
}

if (lesson) {
  // The token has been swapped for a cookie.
  const here = new URL(location);
  here.searchParams.delete("token");
  history.replaceState(null, "", here);
  lesson.addEventListener("click", follow);
  // In a class the hash names the lesson. After a reload or Back, the reader's own place wins.
  if (lesson.dataset.root !== "/class") {
    if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
      bound = { notebook: null, anchor: location.hash.slice(1) };
      showPassage(bound.anchor);
    }
    addEventListener("hashchange", () => showPassage(location.hash.slice(1)));
  }
  addEventListener("popstate", () => notebook && send({ do: "open", notebook: location.hash.slice(1) }));
  // Back may restore this very page from the browser's cache, with its connection gone.
  addEventListener("pagehide", () => hangUp(LEAVING));
  addEventListener("pageshow", ({ persisted }) => persisted && drop("opening", 0));
  // The browser's word that it is offline may be about the internet, which nobody needs here.
  for (const type of ["offline", "online"]) addEventListener(type, () => socket && drop("connecting", 0));
  for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, wake);
  setInterval(checkLine, 1000);
  setInterval(countDown, COUNT_MS);
  connect();
}
