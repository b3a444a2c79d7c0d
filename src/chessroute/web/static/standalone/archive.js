// Unpacking a part: a gzipped tar of plain files, as `tools/site/archives.py` writes it.

const BLOCK = 512;

/** Each file's bytes, by its path. */
export async function unpacked(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const field = (start, length) => new TextDecoder().decode(bytes.subarray(start, start + length)).split("\0")[0];
  const files = new Map();
  for (let at = 0; bytes[at]; ) {
    const path = [field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = parseInt(field(at + 124, 12), 8);
    files.set(path, bytes.slice(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}
