// Stockfish as a plain function, which Python can call in the midst of its own work.
//
// Its script is written to be a Worker of its own, or a <script> on a page, where it only hands over the
// function that starts it. It is run as the latter. A search pauses now and then by `setTimeout`, to hear
// "stop"; here each pause is ended at once, so a command returns only when it has been carried out.

/** It gives a function that takes UCI commands, one on each line, and returns all that the engine says. */
export async function startStockfish(files) {
  const [currentScript, pauses, lines] = [{}, [], []];
  const source = new TextDecoder().decode(files.get("stockfish.js"));
  const run = new Function("document", "setTimeout", "onmessage", source);
  run({ currentScript }, (resume) => pauses.push(resume));
  const engine = await currentScript._exports({
    wasmBinary: files.get("stockfish.wasm"),
    listener: (line) => lines.push(line),
  });
  return (commands) => {
    for (const command of commands.split("\n")) {
      const bytes = new TextEncoder().encode(`${command}\0`);
      const pointer = engine._malloc(bytes.length);
      engine.HEAPU8.set(bytes, pointer);
      engine._command(pointer);
      while (pauses.length) pauses.shift()();
      engine._free(pointer);
    }
    return lines.splice(0).join("\n");
  };
}
