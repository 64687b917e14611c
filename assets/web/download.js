// @ts-check
// Fetches the site's large files. They are stored gzipped, since many hosts would not compress them. Some unpack them on
// the way.

/** @param {string} file @param {(count: number, isPacked: boolean) => void} report */
export async function download(file, report = () => {}) {
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const reader = response.body.getReader();
  const parts = [];
  let count = 0;
  let packed = true;
  for (let part; (part = (await reader.read()).value); ) {
    if (count === 0) packed = part[0] === 0x1f;
    parts.push(part);
    report((count += part.length), packed);
  }
  const stream = new Blob(parts).stream();
  return new Response(packed ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).arrayBuffer();
}
