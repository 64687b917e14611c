// @ts-check
// The calls to Lichess, and the way back from signing in there. src/app/online/fetch.rs is the other half.

/** @type {Map<number, AbortController>} */
const calls = new Map();
const query = new URLSearchParams(location.search);
const answer = query.has("state") && (query.has("code") || query.has("error")) ? query.toString() : "";
// The code must not stay in the address, or in the history.
if (answer) history.replaceState(history.state, "", location.pathname);

export const net = {
  server: () => document.querySelector("meta[name=lichess]")?.getAttribute("content") ?? "",
  /** The query with which Lichess has sent the learner back, if it has. */
  answer: () => answer,
  /** @param {number} id @param {string[]} request @param {boolean} isProbe
   * @param {(kind: string, status: number, bytes: Uint8Array) => void} hear */
  async open(id, [method, url, accept, authorization, form], isProbe, hear) {
    const [controller, none] = [new AbortController(), new Uint8Array()];
    calls.set(id, controller);
    try {
      const response = await fetch(url, {
        method,
        headers: { accept, ...(authorization && { authorization }) },
        body: method === "POST" ? new URLSearchParams(form) : undefined,
        mode: isProbe ? "no-cors" : "cors",
        redirect: isProbe ? "follow" : "error",
        credentials: "omit",
        cache: "no-store",
        signal: controller.signal,
      });
      hear("status", response.status, none);
      const reader = response.body?.getReader();
      for (let part; (part = (await reader?.read())?.value); ) hear("bytes", 0, part);
      hear("end", 0, none);
    } catch {
      hear("failed", 0, none);
    }
    calls.delete(id);
  },
  /** @param {number} id */
  close: (id) => calls.get(id)?.abort(),
};
