// Brings up the passage of a lesson that a link names, by its cell's id.
const MARK = { outline: "3px solid #ffc933", outlineOffset: "-3px", borderRadius: "9px", scrollMarginTop: "16px" };
const READER_MOVES = ["wheel", "pointerdown", "keydown"];
let leave = () => {};

export async function showPassage(panel, anchor) {
  await Promise.all([panel.context.ready, panel.revealed]);
  const notebook = panel.content;
  const cell = panel.isDisposed ? null : notebook.widgets.find(({ model }) => model.id === anchor);
  if (!cell) return;
  leave();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  Object.assign(cell.node.style, MARK);
  // The panels come to life later and would push it away, so it is held in view until the reader moves.
  const holding = new ResizeObserver(() => cell.node.scrollIntoView({ behavior: "instant" }));
  const release = () => holding.disconnect();
  for (const { node } of notebook.widgets) holding.observe(node);
  for (const type of READER_MOVES) addEventListener(type, release, { capture: true, once: true });
  leave = () => {
    release();
    for (const name in MARK) cell.node.style[name] = "";
  };
}
