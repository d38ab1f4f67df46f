const HOLD_MS = 400;

// With no pointer to hover, holding a small card shows its large copy above the finger.
function peekOnHold(picture) {
  let timer, held;
  picture.addEventListener("pointerdown", (event) => {
    held = null;
    const card = event.pointerType === "touch" && event.target.closest(".mini, .tag");
    const peek = card?.nextElementSibling;
    if (!peek?.matches(".peek")) return;
    timer = setTimeout(() => {
      held = peek;
      peek.classList.add("held");
      const bottom = Math.max(card.getBoundingClientRect().top - 16, peek.getBoundingClientRect().height);
      peek.style.top = `${bottom - (peek.offsetParent?.getBoundingClientRect().top ?? 0)}px`;
    }, HOLD_MS);
  });
  for (const ending of ["pointerup", "pointercancel"])
    picture.addEventListener(ending, () => {
      clearTimeout(timer);
      held?.classList.remove("held");
      held?.removeAttribute("style");
    });
  picture.addEventListener("contextmenu", (event) => held && event.preventDefault());
  // Letting go is not a click.
  picture.addEventListener("click", (event) => held && event.detail && event.stopPropagation(), true);
}

function render({ model, el }) {
  const picture = document.createElement("div");
  const spoken = document.createElement("div");
  picture.className = "rt-picture";
  spoken.className = "rt-spoken";
  spoken.setAttribute("role", "status");
  el.append(picture, spoken);

  function draw() {
    const focused = picture.contains(document.activeElement) && document.activeElement.dataset.act;
    // A graph that is wider than a phone stays scrolled to where it was.
    const graphSheet = () => picture.querySelector(".rt-graph")?.parentElement;
    const scrolled = graphSheet()?.scrollLeft;
    picture.innerHTML = model.get("html");
    if (scrolled) graphSheet()?.scrollTo(scrolled, 0);
    if (!focused) return;
    // Redrawing drops the focus, and the notebook would then take keys as its own commands.
    const same = picture.querySelector(`[data-act="${CSS.escape(focused)}"]`);
    const next = same?.matches(".can, .chip, [data-repeats]") ? same : picture.querySelector(".can") || same;
    (next || picture.querySelector("[data-act]"))?.focus({ preventScroll: true });
  }

  picture.addEventListener("click", (event) => {
    const target = event.target.closest("[data-act]");
    // The second click of a double click would land on the next decision's picture.
    if (target && (event.detail < 2 || "repeats" in target.dataset))
      model.send({ act: target.dataset.act, stamp: model.get("stamp") });
  });
  peekOnHold(picture);
  picture.dataset.lmSuppressShortcuts = "true";
  picture.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.stopPropagation();
    if (event.target.matches("[role=button]")) {
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  });
  model.on("change:html", draw);
  model.on("change:spoken", () => (spoken.textContent = model.get("spoken")));
  draw();
}

export default { render };
