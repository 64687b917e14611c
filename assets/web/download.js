// @ts-check
// Fetches the site's large files, which scripts/assemble_site.py has packed with zstd.

/** By file name. @type {Record<string, { packed: number, unpacked: number }>} */
const SIZES = JSON.parse(`@SIZES@`);

/** `report` is told how much has arrived, from 0 to 1.
 * @typedef {{ report?: (share: number) => void, signal?: AbortSignal, cache?: RequestCache }} Options */

/** @param {string} file @param {Options} options */
async function fetchPacked(file, { report, signal, cache }) {
  const response = await fetch(file, { signal, cache });
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const reader = response.body.getReader();
  const packed = new Uint8Array(SIZES[file].packed);
  let count = 0;
  for (let part; (part = (await reader.read()).value); ) {
    if (count + part.length > packed.length) throw new Error(`${file} is too long.`);
    packed.set(part, count);
    count += part.length;
    report?.(count / packed.length);
  }
  if (count < packed.length) throw new Error(`${file} is cut short.`);
  return packed;
}

/** A worker unpacks it, so the page goes on drawing, and the decoder's memory is freed afterwards.
 * @param {string} file @param {Options} options @returns {Promise<ArrayBuffer>} */
export function download(file, options = {}) {
  // It starts while the file arrives.
  const worker = new Worker("unpack.js", { type: "module" });
  const unpacked = new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data ? done(data) : fail(new Error(`${file} is damaged.`)));
    worker.onerror = () => fail(new Error(`The decoder for ${file} did not start.`));
    options.signal?.addEventListener("abort", () => fail(new Error(`${file} is no longer wanted.`)));
    fetchPacked(file, options)
      .then((packed) => worker.postMessage({ packed, size: SIZES[file].unpacked }, [packed.buffer]))
      .catch(fail);
  });
  return unpacked.finally(() => worker.terminate());
}
