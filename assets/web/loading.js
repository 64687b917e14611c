// @ts-check
// Downloads what the first frame cannot do without. The cover shows how it goes, and offers to try again.

import { download } from "./download.js";

/** Ends only once the file has arrived whole. The cover follows one file at a time.
 * @param {string} file @returns {Promise<ArrayBuffer>} */
export function downloadNeeded(file) {
  return new Promise((done) => {
    /** @param {RequestCache} cache */
    async function attempt(cache) {
      const controller = new AbortController();
      const retry = () => {
        controller.abort();
        // The browser's cache may hold a damaged copy.
        attempt("reload");
      };
      const report = (/** @type {number} */ share) => cover.progress(share, retry);
      report(0);
      try {
        done(await download(file, { report, cache, signal: controller.signal }));
        cover.show("loading");
      } catch (error) {
        if (controller.signal.aborted) return;
        cover.show("cut", retry);
        controller.abort();
        console.error(error);
      }
    }
    attempt("default");
  });
}
