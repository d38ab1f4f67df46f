// Starts Pyodide in a worker, with the tutor's Python unpacked on its path.
export const TUTOR = "/tutor";
const BLOCK = 512;
const here = (name) => new URL(name, import.meta.url).href;

// Something could not be fetched, as against a browser that can't run it.
export class Unloaded extends Error {}

async function fetched(fetch, url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (!response?.ok) throw new Unloaded(String(url));
  return response;
}

// Pyodide neither tells how its downloads go, nor rejects when one fails. So they are watched as they pass.
function watchDownloads(sizes, tell, fail) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const whole = Object.values(sizes).reduce((sum, size) => sum + size);
  let come = 0;
  async function count(response) {
    const reader = response.body.getReader();
    for (let chunk; (chunk = (await reader.read()).value); ) tell(Math.min(1, (come += chunk.length) / whole));
  }
  self.fetch = async (url, options) => {
    const response = await fetched(fetch, url, options).catch((error) => (fail(error), new Promise(() => {})));
    if (String(url).split("/").at(-1) in sizes) count(response.clone()).catch(() => fail(new Unloaded(String(url))));
    return response;
  };
  WebAssembly.instantiateStreaming = async (pending, imports) => {
    const response = await pending;
    // Not every host knows the type, and streaming insists on it.
    const isTyped = response.headers.get("Content-Type") === "application/wasm";
    const typed = isTyped ? response : new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
    return instantiateStreaming(typed, imports).catch((error) => (fail(error), new Promise(() => {})));
  };
}

async function inflated(url) {
  const bytes = await (await fetch(url)).arrayBuffer();
  // Some hosts say that it is compressed, and then the browser has undone that already.
  if (new DataView(bytes).getUint16(0) !== 0x1f8b) return new Uint8Array(bytes);
  return new Uint8Array(await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

function unpack(FS, tar) {
  const decoder = new TextDecoder();
  const text = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0", 1)[0];
  const folders = new Set();
  for (let at = 0; tar[at]; ) {
    const path = [TUTOR, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = parseInt(text(at + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder), folders.add(folder);
    FS.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

// `tell` is given the share of the download that has come.
export function startPython(tell = () => {}) {
  return new Promise((resolve, reject) => {
    async function start() {
      const boot = await (await fetched(fetch, here("boot.json"))).json();
      watchDownloads(boot.sizes, tell, reject);
      const unloaded = (error) => Promise.reject(error instanceof SyntaxError ? error : new Unloaded(error.message));
      const indexURL = here(boot.pyodide);
      const options = { indexURL, env: { PYTHONPATH: TUTOR, PYTHONDONTWRITEBYTECODE: "1" } };
      const [pyodide, ...archives] = await Promise.all([
        Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(indexURL + name).catch(unloaded))).then(([{ loadPyodide }]) => loadPyodide(options)),
        ...boot.archives.map((name) => inflated(here(name)).catch(unloaded)),
      ]);
      for (const archive of archives) unpack(pyodide.FS, archive);
      // The folder was not there when Python first looked for it.
      pyodide.runPython("import sys; sys.path_importer_cache.clear()");
      return pyodide;
    }
    start().then(resolve, reject);
  });
}
