// Shows one screen, in every host: patches the page to each new look, and sends back what the person does.
import { pushTo } from "./motion/layer.js";
import { motionOf } from "./motion/motion.js";

const HOLD_MS = 400;
const HANDOVER_MS = 700;
const TYPING_MS = 150;
const TICK_MS = 1000;
const AUTO_MS = 900;
const HIDDEN_PX = 14;
const MOST_BYTES = 5_000_000;
const TIMELINE_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end" };
const STEP_KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

// What has no key of its own is told by its tag and first class, so a new notice doesn't shift all that follows.
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("data-field") ?? node.getAttribute("class")?.trim().split(" ", 1)[0] ?? ""}`;
}

// Several times faster than iterating over `childNodes`.
function childrenOf(parent) {
  const children = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

function byKey(nodes) {
  const groups = new Map();
  for (const node of nodes) pushTo(groups, keyOf(node), node);
  return groups;
}

function patchNode(old, fresh, moves) {
  if (!(old instanceof Element)) return old.data === fresh.data || (old.data = fresh.data);
  // Whether a <details> is open is the reader's choice.
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  if (!old.hasAttribute("data-field")) return patchChildren(old, fresh, moves);
  const { value } = fresh;
  patchChildren(old, fresh, moves);
  // A field that is being typed in is ahead of the screen's copy.
  if (old !== document.activeElement || old.matches("select")) old.value = value;
}

function patchChildren(old, fresh, moves) {
  const spare = byKey(childrenOf(old));
  const pairs = childrenOf(fresh).map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) moves.gone.push(old.removeChild(node));
  let next = old.firstChild;
  for (const [have, node] of pairs) {
    if (!have) moves.come.push(node);
    else if (!have.isEqualNode(node) || moves.fields.some((field) => have.contains(field))) patchNode(have, node, moves);
    // An element that is put back loses its scroll and its caret, so it is the text before it that moves.
    while (have instanceof Element && next instanceof CharacterData) next = next.nextSibling;
    if (have && have === next) next = next.nextSibling;
    else old.insertBefore(have ?? node, next);
  }
}

function patch(picture, fresh) {
  const fields = [...picture.querySelectorAll("[data-field]")];
  const moves = { gone: [], come: [], fields };
  patchChildren(picture, fresh, moves);
  // A keyed thing that left one place and came to another is the same element.
  const keyed = (nodes) => nodes.flatMap((node) => (node.dataset?.key ? node : [...(node.querySelectorAll?.("[data-key]") ?? [])]));
  const gone = byKey(keyed(moves.gone));
  for (const node of keyed(moves.come)) {
    // Keyed things nest, so either may have been dealt with along with what holds it.
    const same = picture.contains(node) && gone.get(keyOf(node))?.find((each) => !picture.contains(each));
    if (!same) continue;
    node.replaceWith(same);
    patchNode(same, node, { gone: [], come: [], fields });
  }
}

// With the focus lost, a notebook would take keys as its own commands.
function keepingFocus(picture, fresh, change) {
  const had = picture.contains(document.activeElement) ? document.activeElement : null;
  const [act, wasMove] = [had?.dataset.act, had?.matches(".can, .handover")];
  // Removing what has the focus would lay out a half-patched page.
  const isLike = (each) => keyOf(each) === keyOf(had);
  if (act && ![...fresh.querySelectorAll(`[data-act="${CSS.escape(act)}"]`)].some(isLike)) had.blur();
  change();
  if (!had) return;
  const same = act ? picture.querySelector(`[data-act="${CSS.escape(act)}"]`) : had.isConnected && had !== picture && had;
  const next = same && (!wasMove || same.matches(".can")) ? same : picture.querySelector(".can:not(.handover *)") || same || picture.querySelector(".handover");
  // While a bot thinks, the picture itself keeps the focus: on the first button, Enter would undo.
  if (next) picture.removeAttribute("tabindex");
  else picture.tabIndex = -1;
  (next || picture).focus({ preventScroll: true });
}

// A screen that is to be passed on shows the next hand only on purpose: after a Tab, or a tap of its own.
function guardHandover(picture) {
  const handover = picture.querySelector(".handover");
  handover?.animate({ pointerEvents: ["none", "none"] }, HANDOVER_MS);
  if (picture.contains(document.activeElement)) handover?.focus({ preventScroll: true });
}

const scrolling = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth");

// What a click opens comes into view: a new notice, and whatever has a `data-show` that is new or names the click.
function newsShower(picture) {
  let known = new Set();
  return (isAwaited, action) => {
    const all = [...picture.querySelectorAll("[data-show], .notice")].map((each) => [each.dataset.show ?? each.textContent, each]);
    const news = isAwaited ? all.filter(([name]) => !known.has(name) || name === action).map(([, each]) => each) : [];
    // In a list beside what it opened, the thing that was clicked may have grown.
    if (isAwaited && action) picture.querySelector(`[data-listed="${CSS.escape(action)}"]`)?.scrollIntoView({ block: "nearest", behavior: "instant" });
    const views = news.filter((each) => each.dataset.show);
    (views.find((each) => each.dataset.show === action) ?? views[0] ?? news[0])?.scrollIntoView({ block: "nearest", behavior: scrolling() });
    known = new Set(all.map(([name]) => name));
  };
}

// `data-hides` lets the stylesheet point to what is scrolled out of a box, or lies under a phone's prompt.
function hiddenPointer(picture, on) {
  const look = () => {
    const [sign, box] = [picture.querySelector(".more-below"), picture.querySelector("[data-scrolls-up]")];
    const isAbove = box && box.scrollHeight - box.clientHeight + box.scrollTop > HIDDEN_PX;
    let isBelow = false;
    if (sign?.offsetWidth) {
      const prompt = sign.nextElementSibling;
      const parts = [...sign.closest(".table").querySelectorAll(".play > :not(.hand), .side > :not(.story, .prompt, .more-below, .foot, details)")];
      isBelow = parts.some((part) => part.getBoundingClientRect().bottom > prompt.getBoundingClientRect().top + HIDDEN_PX);
      sign.style.bottom = `calc(var(--hand-height) + ${prompt.offsetHeight}px)`;
    }
    const hides = [isAbove && "above", isBelow && "below"].filter(Boolean).join(" ");
    if (hides !== (picture.dataset.hides ?? "")) picture.dataset.hides = hides;
  };
  let frame = 0;
  const soon = () => (cancelAnimationFrame(frame), (frame = requestAnimationFrame(look)));
  for (const type of ["scroll", "resize", "toggle"]) on(window, type, soon, true);
  on(picture, "click", ({ target }) => target.closest(".more-below")?.closest(".table").scrollIntoView({ block: "end", behavior: scrolling() }));
  return soon;
}

// With no pointer to hover, holding a card shows a large copy above the finger.
function peekOnHold(picture) {
  let timer, held;
  picture.addEventListener("pointerdown", (event) => {
    held = null;
    const card = event.pointerType === "touch" && event.target.closest(".card:not(.back), .s-card:not(.s-back), .tag");
    if (!card) return;
    timer = setTimeout(() => {
      const large = card.nextElementSibling?.matches(".peek") ? card.nextElementSibling.firstElementChild : card;
      held = Object.assign(document.createElement("div"), { className: "rt rt-held", popover: "manual", inert: true });
      held.append(large.cloneNode(true));
      held.style.setProperty("--finger", `${card.getBoundingClientRect().top}px`);
      picture.after(held);
      held.showPopover();
      held.style.setProperty("--height", `${held.offsetHeight}px`);
    }, HOLD_MS);
  });
  for (const ending of ["pointerup", "pointercancel"]) picture.addEventListener(ending, () => (clearTimeout(timer), held?.remove()));
  picture.addEventListener("contextmenu", (event) => held && event.preventDefault());
  // Letting go is not a click.
  picture.addEventListener("click", (event) => held && event.detail && event.stopPropagation(), true);
}

// A projector's stage fills the screen. It only shrinks within one scene, so that steps don't jump.
function stageFitter(picture) {
  let tallest = { scene: null, height: 0 };
  return () => {
    const stage = picture.querySelector(".rt-stage");
    if (!stage?.isConnected) return;
    if (tallest.scene !== stage.dataset.scene) tallest = { scene: stage.dataset.scene, height: 0 };
    tallest.height = Math.max(tallest.height, stage.offsetHeight);
    const room = stage.parentElement;
    picture.style.setProperty("--fit", Math.min(room.clientWidth / stage.offsetWidth, room.clientHeight / tallest.height));
  };
}

// What has a `data-auto` asks for that action once its motion is over and there has been time to read.
function autoPlayer(picture, act) {
  let timer;
  function wait(wasMoving) {
    clearTimeout(timer);
    const action = picture.querySelector("[data-auto]")?.dataset.auto;
    if (!action) return;
    const isMoving = "playing" in picture.dataset || document.hidden;
    timer = setTimeout(() => (isMoving ? wait(true) : act(action)), isMoving ? AUTO_MS / 6 : wasMoving ? AUTO_MS / 2 : AUTO_MS);
  }
  return { wait, stop: () => clearTimeout(timer) };
}

// What has a `data-address` is a field that is given the fragment of the page's address.
function addressTeller(picture, on, send) {
  let told = "";
  function tell() {
    const field = picture.querySelector("[data-address]")?.dataset.field;
    if (field && location.hash !== told) send({ field, value: (told = location.hash) });
  }
  on(window, "hashchange", tell);
  return tell;
}

// The newer clipboard is kept from pages on plain HTTP, as a class's are.
function copied(text) {
  getSelection().selectAllChildren(text);
  return document.execCommand("copy");
}

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1] ?? ""), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

export function download({ download, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (sign) => sign.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { download, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A whole look, from the one before it and what screens/changes.py gives.
export function withChanges(earlier, { edits, ...look }) {
  if (!edits) return look;
  const lines = earlier.html.split("\n");
  return { ...look, html: edits.flatMap((edit) => (Array.isArray(edit) ? lines.slice(...edit) : edit)).join("\n") };
}

// `send` takes what Screen.receive does, and `show` what Screen.look gives, or its changes.
// A page that `asks` for a live screen's news does so each second.
export function mount(el, send, { asks = true } = {}) {
  // A server's page comes with its first picture.
  const picture = el.querySelector(".rt-picture") ?? Object.assign(document.createElement("div"), { className: "rt-picture" });
  const spoken = Object.assign(document.createElement("div"), { className: "rt-spoken" });
  spoken.setAttribute("role", "status");
  picture.style.outline = "none";
  el.append(...(picture.parentNode ? [] : [picture]), spoken);
  const ending = new AbortController();
  const on = (target, type, listener, capture) => target.addEventListener(type, listener, { signal: ending.signal, capture });
  const fit = stageFitter(picture);
  const showNews = newsShower(picture);
  const pointToHidden = hiddenPointer(picture, on);
  const motion = motionOf(el, picture, on);
  const auto = autoPlayer(picture, act);
  const tellAddress = addressTeller(picture, on, send);
  let isInUse = false;
  let lastAction = null;
  let shown = { html: "" };
  let latest = shown;
  let pressed = false;
  let typed = null;

  function draw() {
    // A live screen changes by itself, and what is under a pressed pointer must still be there when it is let go.
    if (latest === shown || (pressed && latest.live)) return;
    if (latest.html !== shown.html) {
      const fresh = Object.assign(document.createElement("template"), { innerHTML: latest.html }).content;
      // Of several panels on one screen, only the first says whose the cards are.
      for (const each of [...fresh.querySelectorAll(".ours")].slice(1)) each.dataset.said = "";
      motion.around(fresh, () => (keepingFocus(picture, fresh, () => patch(picture, fresh)), fit()));
    }
    if (latest.stamp !== shown.stamp) guardHandover(picture);
    if (shown.html && latest.spoken !== shown.spoken) spoken.textContent = latest.spoken;
    shown = latest;
    picture.setAttribute("aria-busy", Boolean(shown.busy));
    picture.dataset.drawn = Number(picture.dataset.drawn ?? 0) + 1;
    fit();
    pointToHidden();
    showNews(isInUse, lastAction);
    auto.wait();
    tellAddress();
    lastAction = null;
  }

  function sendTyped() {
    if (!typed) return;
    clearTimeout(typed.timer);
    send({ field: typed.field.dataset.field, value: typed.field.value });
    typed = null;
  }

  function act(action) {
    sendTyped();
    lastAction = action;
    send({ act: action, stamp: shown.stamp });
  }

  function step(event) {
    if (!STEP_KEYS[event.key] || !picture.querySelector(".rt-stage")) return;
    event.preventDefault();
    act(STEP_KEYS[event.key]);
  }

  peekOnHold(picture);
  on(document, "click", (event) => (isInUse = picture.contains(event.target)), true);
  on(picture, "pointerdown", (event) => (pressed = event.button === 0));
  for (const type of ["pointerup", "pointercancel", "blur"])
    on(window, type, () => pressed && setTimeout(() => ((pressed = false), draw())));
  on(el, "click", (event) => {
    const target = motion.aimOf(event);
    if (target && "toClipboard" in target.dataset && !copied(target.closest("section").querySelector("[data-copied]"))) return;
    // The second click of a double click would land on the next decision's picture.
    if (target && (event.detail < 2 || "repeats" in target.dataset || target.closest(".rt-stage"))) act(target.dataset.act);
  });
  on(picture, "input", ({ target }) => {
    if (!target.dataset.field) return;
    if (typed?.field !== target) sendTyped();
    clearTimeout(typed?.timer);
    typed = { field: target, timer: setTimeout(sendTyped, TYPING_MS) };
  });
  on(picture, "change", async ({ target }) => {
    sendTyped();
    const file = target.dataset.upload && target.files[0];
    if (!file) return;
    // One byte past the limit is enough for the screen to refuse it.
    send({ upload: target.dataset.upload, name: file.name, content: await base64Of(file.slice(0, MOST_BYTES + 1)) });
    target.value = "";
  });
  on(picture, "keydown", (event) => {
    // A notebook takes plain keys as commands, even in a menu: "dd" would delete the cell.
    if (!(event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape")) event.stopPropagation();
    const way = !event.altKey && !event.target.matches("input, select, textarea, .scroll") && `timeline:${TIMELINE_KEYS[event.key]}`;
    if (way && picture.querySelector(`[data-act="${way}"]`)) event.preventDefault(), motion.skip(), act(way);
    if (event.key === "Escape") motion.skip();
    if (event.key === "Enter" && event.target.matches("input[data-field]")) event.target.closest(".fields")?.querySelector("[data-enter]")?.click();
    if (event.key !== "Enter" && event.key !== " ") return;
    // A key that is held down would answer one decision after another.
    if (event.repeat && event.target.matches("[data-act]:not([data-repeats])")) event.preventDefault();
    else if (event.target.matches("[role=button]")) {
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  });
  on(document, "keydown", step, true);
  on(window, "resize", fit);
  const tick = () => asks && shown.live && !document.hidden && send({ tick: true });
  const ticking = setInterval(tick, TICK_MS);
  on(document, "visibilitychange", tick);
  return {
    show: (look) => ((latest = withChanges(latest, look)), draw()),
    close: () => (clearInterval(ticking), clearTimeout(typed?.timer), auto.stop(), motion.close(), ending.abort()),
  };
}

// anywidget's way in.
function render({ model, el }) {
  // Each message makes a kernel look busy, and in use to a hub. So the kernel watches for news by itself.
  const surface = mount(el, (message) => model.send(message), { asks: false });
  if (model.get("look").live) model.send({ watch: true });
  // All views of a widget share its `look`, which the first to hear of a change brings up to date.
  function follow() {
    const [look, change] = [model.get("look"), model.get("change")];
    if (change.number === look.number + 1) Object.assign(look, withChanges(look, change));
    if (change.number > look.number) model.send({ whole: true });
    surface.show(look);
  }
  model.on("change:look", follow);
  model.on("change:change", follow);
  model.on("msg:custom", download);
  follow();
  return surface.close;
}

export default { render };
