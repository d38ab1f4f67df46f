function render({ model, el }) {
  const picture = document.createElement("div");
  const spoken = document.createElement("div");
  picture.className = "rt-picture";
  spoken.className = "rt-spoken";
  spoken.setAttribute("role", "status");
  el.append(picture, spoken);

  function draw() {
    const focused = picture.contains(document.activeElement) && document.activeElement.dataset.act;
    picture.innerHTML = model.get("html");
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
