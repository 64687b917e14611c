// @ts-check
// Fetches the site's large files, which scripts/assemble_site.py has packed with zstd.

/** By file name. @type {Record<string, { packed: number, unpacked: number }>} */
const SIZES = JSON.parse(`@SIZES@`);

/** @param {string} file @param {(share: number) => void} report */
async function fetchPacked(file, report) {
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const reader = response.body.getReader();
  const packed = new Uint8Array(SIZES[file].packed);
  let count = 0;
  for (let part; (part = (await reader.read()).value); ) {
    if (count + part.length > packed.length) throw new Error(`${file} is too long.`);
    packed.set(part, count);
    count += part.length;
    report(count / packed.length);
  }
  if (count < packed.length) throw new Error(`${file} is cut short.`);
  return packed;
}

/** A worker unpacks it, so the page goes on drawing, and the decoder's memory is freed afterwards.
 * @param {string} file @param {(share: number) => void} report Told how much has arrived, from 0 to 1.
 * @returns {Promise<ArrayBuffer>} */
export function download(file, report = () => {}) {
  // It starts while the file arrives.
  const worker = new Worker("unpack.js", { type: "module" });
  const unpacked = new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data ? done(data) : fail(new Error(`${file} is damaged.`)));
    worker.onerror = () => fail(new Error(`The decoder for ${file} did not start.`));
    fetchPacked(file, report)
      .then((packed) => worker.postMessage({ packed, size: SIZES[file].unpacked }, [packed.buffer]))
      .catch(fail);
  });
  return unpacked.finally(() => worker.terminate());
}
