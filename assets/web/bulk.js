// @ts-check
// The pack of puzzles, openings and the move model. src/bulk.rs is the other half.
//
// It is a line of JSON with each file's path and length, and then the files. scripts/assemble_site.py makes it.

import { download } from "./download.js";
import { downloadNeeded } from "./loading.js";

const PACK = "bulk.pack.bin";
/** @type {Map<string, Uint8Array>} */
const files = new Map();
let isAwaited = false;
let arrived = () => {};
const background = new AbortController();

/** @param {ArrayBuffer} pack */
function unpack(pack) {
  const bytes = new Uint8Array(pack);
  let start = bytes.indexOf(10) + 1;
  for (const [path, length] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    files.set(path, bytes.subarray(start, start + length));
    start += length;
  }
  if (isAwaited) cover.hide();
  arrived();
}

/** For a visit that cannot begin without it. */
export const fetchBulkFirst = () => downloadNeeded(PACK).then(unpack);

/** A failure is not told until the pack is needed. @param {() => void} wake */
export async function fetchBulkLater(wake) {
  arrived = wake;
  if (!bulk.hasArrived()) unpack(await download(PACK, { signal: background.signal }));
}

export const bulk = {
  hasArrived: () => files.size > 0,
  /** @param {string} path */
  file: (path) => files.get(path),
  wait() {
    if (isAwaited) return;
    isAwaited = true;
    background.abort();
    fetchBulkFirst();
  },
};
