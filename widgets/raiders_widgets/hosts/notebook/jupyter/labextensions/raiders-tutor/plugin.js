// Makes JupyterLab a place to take the course in: lessons run as they open, and links lead from tab to tab.
import { Lesson, explainLostPanels } from "./lesson.js";
import { showPassage } from "./passage.js";

const MODULES = ["@jupyterlab/notebook", "@jupyterlab/cells", "@jupyterlab/coreutils", "@jupyterlab/services", "@lumino/widgets"];
const RELATIVE = /^(?!\/|[a-z]+:)/i;
// An upgrade puts a new edition beside an edited copy, under such a name.
const NEW_EDITION = / \(new\)[^/]*(?=\.ipynb$)/;

function activate(lab, app, tracker) {
  const course = JSON.parse(lab.PageConfig.getOption("raidersCourse"));
  const lessons = new Map();
  const editionAt = (path) => course.editions[path.replace(NEW_EDITION, "")];
  const settings = app.serviceManager.serverSettings;
  const serverStart = async () =>
    (await (await lab.ServerConnection.makeRequest(`${settings.baseUrl}api/status`, {}, settings)).json()).started;

  // The map stays open, and so does the lesson just left. Whatever a learner did in the others is stored.
  function closeLessonsLeftBehind(from, language) {
    for (const [panel, lesson] of lessons) {
      const isMap = lesson.edition.isStart && lesson.edition.language === language;
      if (panel !== from && !isMap) lesson.closeIfUntouched();
    }
  }

  // Lab has turned the links of prose and of still pictures into downloads, but never sees those of a widget.
  function pathOf(link, panel) {
    const [href, files] = [link.getAttribute("href"), new URL(`${settings.baseUrl}files/`).href];
    if (RELATIVE.test(href)) return lab.PathExt.join(lab.PathExt.dirname(panel.context.path), decodeURIComponent(href));
    return link.href.startsWith(files) && !link.hash ? decodeURIComponent(link.href.slice(files.length).split("?")[0]) : "";
  }

  async function follow(event, panel) {
    const link = event.target.closest("a[href*='.ipynb']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const [path, anchor] = pathOf(link, panel).split("#");
    // Lab itself follows a link to a heading in a user's own notebook.
    if (!path.endsWith(".ipynb") || (anchor && !editionAt(path))) return;
    event.preventDefault();
    event.stopPropagation();
    const opened = await app.commands.execute("docmanager:open", { path });
    if (anchor && opened) showPassage(opened, anchor);
    if (editionAt(path)) closeLessonsLeftBehind(panel, editionAt(path).language);
  }

  function adopt(panel) {
    const edition = editionAt(panel.context.path);
    const words = course.words[edition?.language ?? course.language];
    panel.node.addEventListener("click", (event) => follow(event, panel), true);
    explainLostPanels(panel, words);
    // A second view of a notebook shows the same outputs.
    if (!edition || [...lessons.keys()].some(({ context }) => context === panel.context)) return;
    lessons.set(panel, new Lesson(lab, panel, edition, words, serverStart));
    panel.disposed.connect(() => lessons.delete(panel));
  }

  tracker.forEach(adopt);
  tracker.widgetAdded.connect((_, panel) => adopt(panel));
  const wakeAll = () => lessons.forEach((lesson) => lesson.wake());
  app.restored.then(wakeAll);
  document.addEventListener("visibilitychange", wakeAll);
  app.shell.currentChanged.connect(wakeAll);
  app.shell.layoutModified?.connect(wakeAll);
}

export async function makePlugin(fromLab) {
  const lab = Object.assign({}, ...(await Promise.all(MODULES.map(fromLab))));
  return {
    id: "raiders-tutor:lessons",
    autoStart: true,
    requires: [lab.INotebookTracker],
    activate: (app, tracker) => activate(lab, app, tracker),
  };
}
