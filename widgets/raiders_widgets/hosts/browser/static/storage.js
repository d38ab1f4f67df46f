// Mirrors the visitor's folder, which is in Python's memory, to IndexedDB.
//
// Python runs only within a transaction, between reading what other tabs wrote and writing what it changed.
// A browser runs such transactions one at a time, so tabs take turns with no lock, even over plain HTTP.
const VERSION = 1;
const FILES = "files";
const PATIENCE_MS = 15000;
const TROUBLED_MS = 500;
// A clock may be coarse, so a file that was this new when last seen is told by its contents.
const FRESH_MS = 250;

const isFull = (error) => error?.name === "QuotaExceededError";
const isSame = (one, other) => one.length === other.length && one.every((byte, at) => byte === other[at]);

function openDatabase(name, patience) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, VERSION);
    // A row is a file's `path`, `content` (null once it is deleted), `time`, and the `revision` that wrote it.
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" }).createIndex("revision", "revision");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(reject, patience);
  });
}

// `isKept` is given a path within the folder.
export function mirror(FS, folder, name, isKept) {
  // What the database holds, by path.
  const stored = new Map();
  let database = null;
  let revision = 0;
  let trouble = "";
  FS.mkdirTree(folder);

  function* pathsIn(within) {
    for (const entry of FS.readdir(`${folder}/${within}`)) {
      if (entry.startsWith(".")) continue;
      const { mode, mtime, size } = FS.stat(`${folder}/${within}${entry}`);
      if (FS.isDir(mode)) yield* pathsIn(`${within}${entry}/`);
      else if (isKept(within + entry)) yield [within + entry, +mtime, size];
    }
  }

  function note({ path, content, time }) {
    if (content) stored.set(path, { content, time, seen: Date.now() });
    else stored.delete(path);
  }

  function takeIn(row) {
    const path = `${folder}/${row.path}`;
    revision = Math.max(revision, row.revision);
    const known = stored.get(row.path);
    // When all is read again, a row that has not changed must not undo what has yet to be stored.
    if (!isKept(row.path) || (row.content && known?.time === row.time && isSame(known.content, row.content))) return;
    if (row.content) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, row.content);
      FS.utime(path, row.time, row.time);
    } else if (FS.analyzePath(path).exists) FS.unlink(path);
    note(row);
  }

  function changes() {
    const gone = new Set(stored.keys());
    const rows = [];
    for (const [path, time, size] of pathsIn("")) {
      gone.delete(path);
      const known = stored.get(path);
      const looksSame = known?.time === time && known.content.length === size;
      if (looksSame && Math.abs(known.seen - time) > FRESH_MS) continue;
      const content = FS.readFile(`${folder}/${path}`);
      if (looksSame && isSame(known.content, content)) known.seen = Date.now();
      else rows.push({ path, content, time });
    }
    return [...rows, ...[...gone].map((path) => ({ path, content: null, time: 0 }))];
  }

  // The database may have been cleared, so it is read afresh, and given whatever it lacks.
  function forget() {
    database?.close();
    database = null;
    revision = 0;
  }

  async function transact(work, patience) {
    if (!database) {
      database = await openDatabase(name, patience);
      database.onclose = database.onversionchange = forget;
    }
    const transaction = database.transaction(FILES, "readwrite");
    const files = transaction.objectStore(FILES);
    const reading = files.index("revision").getAll(IDBKeyRange.lowerBound(revision, true));
    return new Promise((resolve, reject) => {
      // Another tab may be stuck in its turn.
      const timer = setTimeout(() => (reject(), transaction.abort()), patience);
      let rows = [];
      reading.onsuccess = () => {
        clearTimeout(timer);
        if (!revision) {
          const held = new Set(reading.result.map((row) => row.path));
          for (const path of stored.keys()) if (!held.has(path)) stored.delete(path);
        }
        reading.result.forEach(takeIn);
        work();
        rows = changes();
        for (const row of rows) files.put({ ...row, revision: revision + 1 });
      };
      transaction.oncomplete = () => (rows.forEach(note), (revision += Math.sign(rows.length)), resolve());
      transaction.onabort = () => (clearTimeout(timer), reject(transaction.error));
    });
  }

  // Does the `work`, which must not throw, once, come what may. Gives the trouble: `full`, `refused`, or none.
  // What could not be stored goes in with the next turn.
  return async function turn(work) {
    let isDone = false;
    const once = () => isDone || ((isDone = true), work());
    const attempt = () => transact(once, trouble ? TROUBLED_MS : PATIENCE_MS);
    try {
      // A phone may drop the connection while the page sleeps, and not say so.
      await attempt().catch((error) => (error && !isFull(error) ? (forget(), attempt()) : Promise.reject(error)));
      trouble = "";
    } catch (error) {
      trouble = isFull(error) ? "full" : "refused";
      once();
    }
    return trouble;
  };
}
