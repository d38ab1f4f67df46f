// The worker that runs a tab's screens. Each message is one turn, and is answered once the turn is stored.
import { jobRunner } from "./jobs.js";
import { startPython, TUTOR, Unloaded } from "./python.js";
import { mirror } from "./storage.js";

const HOME = "/home/visitor";
const CLUB = `${TUTOR}/club`;
// Sites under one origin share its storage, so each names its own by its path.
const DATABASE = `raiders ${new URL("../../", import.meta.url).pathname}`;
const SHARES = { fetched: 0.6, started: 0.75, imported: 0.9, drawn: 1 };
const jobs = jobRunner(hearJob);
const waiting = new Set();
let pyodide, tab, turn;
let share = 0;
let trouble = "";
let news = [];
let visit = 0;
let latestVisit = 0;

function tellShare(reached) {
  if (reached >= share + 0.01) postMessage({ share: (share = reached) });
}

function giveUp(why, error) {
  console.error(error);
  postMessage({ failed: why });
  return new Promise(() => {});
}

function callTab(method, ...values) {
  const given = values.map((value) => (value instanceof Uint8Array ? pyodide.toPy(value) : value));
  tab[method](...given);
  for (const value of given) value?.destroy?.();
}

async function start() {
  pyodide = await startPython((come) => tellShare(SHARES.fetched * come));
  tellShare(SHARES.started);
  const { FS } = pyodide;
  // The club's cards come with each edition.
  turn = mirror(FS, HOME, DATABASE, (path) => !path.startsWith("packs/") || !FS.analyzePath(`${CLUB}/${path}`).exists);
  tab = pyodide.pyimport("raiders_widgets.hosts.browser.tab").Tab(HOME, CLUB, {
    send: (text) => news.push({ visit, news: text }),
    start: (number, work, ...rest) => jobs.start(number, work.toJs(), ...rest),
    cancel: jobs.cancel,
  });
  tellShare(SHARES.imported);
}

let line = start().catch((error) => giveUp(error instanceof Unloaded ? "unloaded" : "unable", error));

// `isWanted` is asked when the turn comes.
function inTurn(work, isWanted = () => true) {
  async function take() {
    if (!isWanted()) return;
    let fault = null;
    const found = await turn(() => {
      try {
        work();
      } catch (error) {
        fault = error;
      }
    });
    if (fault) throw fault;
    if (found !== trouble) tab.warn((trouble = found));
    tellShare(SHARES.drawn);
    for (const each of news.splice(0)) postMessage(each);
  }
  // A screen shows its own faults, so this is Python itself that has stopped, as when memory runs out.
  line = line.then(take).catch((error) => giveUp("stopped", error));
}

// For what comes again and again, and must not pile up behind a slow turn.
function inTurnUnlessWaiting(name, work, isWanted = () => true) {
  if (waiting.has(name)) return;
  waiting.add(name);
  inTurn(work, () => waiting.delete(name) && isWanted());
}

function hearJob(method, ...values) {
  const work = () => callTab(method, ...values);
  return method === "count" ? inTurnUnlessWaiting("count", work) : inTurn(work);
}

onmessage = ({ data: request }) => {
  const take = () => tab.take(JSON.stringify(request));
  const isOfThisPage = () => request.visit === visit;
  if (request.do === "open") {
    latestVisit = request.visit;
    // Of the pages that were opened while Python started, only the last is run.
    inTurn(() => ((visit = request.visit), take()), () => request.visit === latestVisit);
  } else if (request.tick) inTurnUnlessWaiting(request.part, take, isOfThisPage);
  else inTurn(take, isOfThisPage);
};
