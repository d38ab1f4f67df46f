// A page of the static site, and its line to the worker that runs Python. A link within the site keeps that worker.
import { clearParts, lesson, showPage, showParts, showPassage, showTheme } from "./parts.js";
import { download } from "./surface.js";

// A page that Python answers within this is never shown as a new visitor's first.
const ANSWER_MS = 350;
const ROOT = new URL("../../", import.meta.url).href;
const html = document.documentElement;
const state = document.getElementById("state");
// How far down the reader was, on each page that they have left.
const places = new Map();
let worker = null;
let failure = null;
let share = 0;
// Each page that is opened has a number, so that news of an earlier one can be dropped.
let visit = 0;
let shownPath = location.pathname;
// Puts the next page in place, if it is not there yet.
let arrive = null;
// Brings into view the passage or place that a link led to, until Python has drawn the page or the reader moves.
let aim = null;

const send = (request) => worker?.postMessage({ ...request, visit });

function showState(name) {
  state.dataset.state = "still" in lesson.dataset ? "ready" : (failure ?? name);
  // Once Python runs, there is no telling how far a page has come.
  if (share === 1) state.querySelector("progress").removeAttribute("value");
  else state.querySelector("progress").value = share;
}

function fail(why) {
  failure = why;
  worker?.terminate();
  worker = null;
  arrive?.();
  showState(why);
}

function receive({ data }) {
  if (data.failed) return fail(data.failed);
  if (data.share) return (state.querySelector("progress").value = share = data.share);
  const news = JSON.parse(data.news);
  if (news.download) return download(news);
  if (data.visit !== visit) return;
  arrive?.();
  if (news.page) showPage(news.page);
  showParts(news.parts, send);
  if (state.dataset.state === "ready") return;
  showTheme();
  showState("ready");
  aim?.();
  aim = null;
  // The keyboard reaches a field before Python does.
  if (document.activeElement.dataset?.field && document.activeElement.value) document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
}

function start() {
  if (!window.WebAssembly || !window.Worker || !window.DecompressionStream) return fail("unable");
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = receive;
  worker.onerror = () => fail(share < 1 ? "unloaded" : "stopped");
  send({ do: "open", address: lesson.dataset.address });
}

async function fetchPage(url) {
  const response = await fetch(url.origin + url.pathname);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const script = page.querySelector('script[src$="site.js"]')?.getAttribute("src");
  const isOurs = response.ok && script && new URL(script, url).href === import.meta.url;
  return isOurs && page.getElementById("lesson") ? page : null;
}

function swapIn(page) {
  const fresh = page.getElementById("lesson");
  clearParts();
  lesson.replaceChildren(...fresh.children);
  lesson.dataset.address = fresh.dataset.address;
  lesson.toggleAttribute("data-still", "still" in fresh.dataset);
  // These are in the page's language.
  state.replaceChildren(...page.getElementById("state").children);
  document.querySelector("footer")?.replaceWith(page.querySelector("footer"));
  document.title = page.title;
  html.lang = page.documentElement.lang;
  showTheme();
  showState("opening");
  lesson.focus({ preventScroll: true });
}

// From now on the page that is shown takes no clicks, and hears no news.
function leave() {
  clearParts();
  showState("opening");
  arrive = null;
  return (visit += 1);
}

async function go(url, isBack) {
  places.set(shownPath, scrollY);
  const mine = leave();
  const page = await fetchPage(url).catch(() => null);
  if (visit !== mine) return;
  if (!page) return isBack ? location.reload() : location.assign(url);
  const { address, still } = page.getElementById("lesson").dataset;
  send({ do: "open", address });
  arrive = () => {
    arrive = null;
    if (!isBack && url.href !== location.href) history.pushState(null, "", url);
    shownPath = location.pathname;
    swapIn(page);
    const top = (isBack && places.get(shownPath)) || 0;
    aim = () => (scrollTo({ top, behavior: "instant" }), isBack || showPassage(url.hash.slice(1)));
    aim();
  };
  setTimeout(() => visit === mine && arrive?.(), share === 1 && worker && still === undefined ? ANSWER_MS : 0);
}

function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.hasAttribute("download")) return;
  if (link.dataset.language) {
    // It names a passage, or holds homework.
    link.hash = location.hash;
    try {
      localStorage.setItem(`raiders-language ${ROOT}`, link.dataset.language);
    } catch {
      // The browser's own language will do.
    }
  }
  const url = new URL(link.getAttribute("href"), location);
  const isElsewhere = !url.href.startsWith(ROOT) || !url.pathname.endsWith(".html") || link.target === "_blank";
  if (isElsewhere || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented) return;
  if (url.pathname === location.pathname && url.hash) return;
  event.preventDefault();
  go(url);
}

html.dataset.started = "yes";
// They must still be found once the address is of another folder.
for (const link of document.head.querySelectorAll("link[href]:not([rel=stylesheet])")) link.setAttribute("href", link.href);
start();
document.addEventListener("click", follow);
addEventListener("popstate", () => location.pathname !== shownPath && go(new URL(location), true));
// Back may restore this very page from the browser's cache, after a link has led out of it.
addEventListener("pageshow", ({ persisted }) => persisted && (leave(), send({ do: "open", address: lesson.dataset.address })));
addEventListener("hashchange", () => showPassage(location.hash.slice(1)));
for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) addEventListener(type, () => (aim = null), { passive: true });
if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") (aim = () => showPassage(location.hash.slice(1)))();
// Installed, the site is worth keeping when the browser clears space. In a tab, asking may bring up a prompt.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
