// The page round the screens: its column of parts, and its theme. surface.js draws each screen.
import { mount } from "./surface.js";

const THEME_COOKIE = "raiders-theme";
const html = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const screens = new Map();
export const lesson = document.getElementById("lesson");

const isDark = () => (html.dataset.theme ? html.dataset.theme === "dark" : systemIsDark.matches);

// A host reads the same cookie, so a page never starts in the wrong theme.
export function showTheme() {
  const theme = document.cookie.match(`(?:^|; )${THEME_COOKIE}=(light|dark)`)?.[1];
  if (theme) html.dataset.theme = theme;
  else delete html.dataset.theme;
  for (const button of document.querySelectorAll("[data-theme-switch]")) button.setAttribute("aria-pressed", isDark());
}

// Switching back to the system's theme is following it again.
function switchTheme() {
  const seconds = isDark() === systemIsDark.matches ? 400 * 86400 : 0;
  document.cookie = `${THEME_COOKIE}=${isDark() ? "light" : "dark"}; path=/; max-age=${seconds}; SameSite=Lax`;
  showTheme();
}

function show(key, look, send) {
  const el = lesson.querySelector(`[data-part="${key}"]`);
  if (!("stamp" in look)) return el.hasChildNodes() || (el.innerHTML = look.html);
  if (!screens.has(key)) screens.set(key, mount(el, (message) => send({ do: "screen", part: key, ...message })));
  screens.get(key).show(look);
}

function arrange(order) {
  const served = new Map([...lesson.querySelectorAll("[data-part]")].map((el) => [el.dataset.part, el]));
  for (const [key, surface] of screens) if (!order.includes(key)) surface.close(), screens.delete(key);
  for (const el of [...lesson.children]) if (!order.includes(el.dataset.part)) el.remove();
  order.forEach((key, at) => {
    const el = served.get(key) ?? document.createElement("div");
    el.dataset.part = key;
    if (lesson.children[at] !== el) lesson.insertBefore(el, lesson.children[at] ?? null);
  });
}

// These two take what a View sends.
export function showPage(page) {
  document.title = page.title;
  html.lang = page.language;
  lesson.dataset.view = page.view;
  const hadFocus = lesson.contains(document.activeElement);
  arrange(page.order);
  if (hadFocus && !lesson.contains(document.activeElement)) lesson.focus({ preventScroll: true });
}

// Their elements stay, as still pictures.
export function clearParts() {
  for (const surface of screens.values()) surface.close();
  screens.clear();
}

export function showParts(parts, send) {
  for (const [key, look] of Object.entries(parts)) show(key, look, send);
}

export function showPassage(anchor) {
  const passage = lesson.querySelector(`[data-passage="${CSS.escape(anchor)}"]`);
  lesson.querySelector(".sought")?.classList.remove("sought");
  if (!passage) return;
  passage.classList.add("sought");
  passage.tabIndex = -1;
  passage.focus({ preventScroll: true });
  passage.scrollIntoView({ behavior: "instant" });
}

showTheme();
systemIsDark.addEventListener("change", showTheme);
addEventListener("pageshow", showTheme);
document.addEventListener("click", (event) => event.target.closest("[data-theme-switch]") && switchTheme());
