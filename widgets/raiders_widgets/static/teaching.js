// The teacher's pages change by themselves, so they are patched in place: focus and scrolling stay as they are.
const TICK_MS = 1000;
const LOST_MS = 10000;
const STEP_KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const have = old.childNodes[at];
    if (!have) return old.append(node);
    if (have.isEqualNode(node)) return;
    if (have.nodeName !== node.nodeName || !(node instanceof Element)) return have.replaceWith(node);
    for (const name of have.getAttributeNames()) if (!node.hasAttribute(name)) have.removeAttribute(name);
    for (const { name, value } of node.attributes) if (have.getAttribute(name) !== value) have.setAttribute(name, value);
    patch(have, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function save(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function render({ model, el }) {
  const picture = Object.assign(document.createElement("div"), { className: "rt-picture rt-live" });
  const spoken = Object.assign(document.createElement("div"), { className: "rt-spoken", role: "status" });
  el.append(picture, spoken);
  const ending = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: ending.signal });
  const act = (action) => model.send({ act: action, stamp: model.get("stamp") });
  let pressed = false;
  let askedAt = null;
  let tallest = { scene: null, height: 0 };

  // A projector's stage fills the screen. It only shrinks within one scene, so that steps don't jump.
  function fit() {
    const stage = picture.querySelector(".rt-stage");
    if (!stage?.isConnected) return;
    // Only the top layer gets out of the notebook's frame. It must not cover a fault, which is told above it.
    const screen = stage.closest("[popover]");
    screen.togglePopover?.(!screen.previousElementSibling);
    if (tallest.scene !== stage.dataset.scene) tallest = { scene: stage.dataset.scene, height: 0 };
    tallest.height = Math.max(tallest.height, stage.offsetHeight);
    const room = stage.parentElement;
    picture.style.setProperty("--fit", Math.min(room.clientWidth / stage.offsetWidth, room.clientHeight / tallest.height));
  }

  function draw() {
    // What is under a pressed pointer must still be there when it is let go.
    if (pressed) return;
    const focused = picture.contains(document.activeElement) && document.activeElement.dataset.act;
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    patch(picture, fresh.content);
    if (focused && document.activeElement.dataset.act !== focused)
      (picture.querySelector(`[data-act="${CSS.escape(focused)}"]`) || picture.querySelector("[data-act]"))?.focus({ preventScroll: true });
    fit();
  }

  function tick() {
    picture.classList.toggle("lost", askedAt !== null && Date.now() - askedAt > LOST_MS);
    if (askedAt !== null || document.hidden) return;
    askedAt = Date.now();
    try {
      model.send({ tick: true });
    } catch {
      // Voilà drops the kernel as soon as a page starts to leave. If it stays, the unanswered tick marks it as lost.
    }
  }

  on(picture, "pointerdown", (event) => (pressed = event.button === 0));
  for (const type of ["pointerup", "pointercancel", "blur"])
    on(window, type, () => pressed && setTimeout(() => ((pressed = false), draw())));
  on(picture, "click", (event) => {
    const action = event.target.closest("[data-act]")?.dataset.act;
    if (action && (event.detail < 2 || Object.values(STEP_KEYS).includes(action))) act(action);
  });
  on(picture, "change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    // One byte past the limit is enough for the kernel to refuse it.
    const content = await file.slice(0, model.get("most_bytes") + 1).arrayBuffer();
    model.send({ upload: target.dataset.upload, name: file.name }, undefined, [content]);
    target.value = "";
  });
  on(document, "keydown", (event) => {
    if (!STEP_KEYS[event.key] || !picture.querySelector(".rt-stage")) return;
    event.preventDefault();
    act(STEP_KEYS[event.key]);
  });
  model.on("msg:custom", (message, buffers) => (message.download ? save(message.download, buffers[0]) : (askedAt = null)));
  model.on("change:html", draw);
  model.on("change:spoken", () => (spoken.textContent = model.get("spoken")));
  on(window, "resize", fit);
  const attached = new ResizeObserver(fit);
  attached.observe(picture);
  const timer = setInterval(tick, TICK_MS);
  draw();
  return () => (clearInterval(timer), attached.disconnect(), ending.abort());
}

export default { render };
