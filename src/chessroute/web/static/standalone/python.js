// Starting Pyodide from files that are already in memory.

import { CACHE_FOLDER, writeFile } from "./kept-work.js";

const FOLDER = new URL("pyodide/", import.meta.url).href;

export async function startPython(files) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importFile(files.get(name))),
  );
  // Pyodide fetches the rest by name. With this, neither it nor Python can ask any host for anything.
  self.fetch = async (address) => {
    const bytes = files.get(String(address).replace(FOLDER, ""));
    return new Response(bytes, { status: bytes ? 200 : 404, headers: { "content-type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    packageBaseUrl: FOLDER,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    createPyodideModule,
    env: { CHESSROUTE_KERNELS: "never", CHESSROUTE_CACHE: CACHE_FOLDER },
  });
  pyodide.FS.mkdir(CACHE_FOLDER);
  files.clear();
  return pyodide;
}

/** Put a package's files where Python finds them. */
export function install(pyodide, files) {
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [path, bytes] of files) writeFile(pyodide.FS, `${folder}/${path}`, bytes);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

async function importFile(bytes) {
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return await import(address);
  } finally {
    URL.revokeObjectURL(address);
  }
}
