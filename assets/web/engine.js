// @ts-check
// Stockfish in a Web Worker. src/engine/worker.rs is the other half.
//
// The program asks for a series of searches, and polls for its transcript. Each series begins a new game, so its answers
// do not depend on what was searched before.

import { download } from "./download.js";

/** @typedef {{ id: number, searches: string[], isWithdrawn: boolean }} Series */

const DOWNLOAD_WAIT_SECONDS = 10;
const HANG_SECONDS = 20;
/** The worker holds about 140 MB. */
const IDLE_SECONDS = 120;
/** Runs before Stockfish's script, whose failures are rejected promises. Only an error reaches the page. */
const PRELUDE = `addEventListener("unhandledrejection", (event) => { throw event.reason; });\n`;
/** One function that gives a vector: `i32.const 0`, `i8x16.splat`, `i8x16.popcnt`. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];

/** Stockfish needs WebAssembly's SIMD, which the program does not. */
export const canRunStockfish = WebAssembly.validate(new Uint8Array(SIMD_PROBE));

/** Counts only the seconds in which the page is on show and running, since a browser may stop a hidden page's worker.
 * @param {number} seconds @param {() => void} expire @returns {() => void} What cancels it. */
function deadline(seconds, expire) {
  let left = seconds;
  const timer = setInterval(() => {
    if (!document.hidden) left--;
    if (left > 0) return;
    clearInterval(timer);
    expire();
  }, 1000);
  return () => clearInterval(timer);
}

/** One worker, spoken to in UCI. */
class Stockfish {
  /** Its `id name` line, once it has been asked. */
  name = "";
  /** @type {(line: string) => void} */
  hear = () => {};
  /** @type {(error: Error) => void} */
  abort = () => {};

  /** @param {string} address @param {() => void} fail Called if it crashes or hangs. */
  constructor(address, fail) {
    this.fail = fail;
    this.worker = new Worker(address);
    this.worker.onmessage = (event) => this.hear(String(event.data));
    this.worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
  }

  /** Sends the commands, and gives the lines of the answer up to the one that begins with `last`.
   * @param {string[]} commands @param {string} last @returns {Promise<string[]>} */
  exchange(commands, last) {
    let cancel = deadline(HANG_SECONDS, this.fail);
    /** @type {Promise<string[]>} */
    const answer = new Promise((done, abort) => {
      /** @type {string[]} */
      const lines = [];
      this.abort = abort;
      this.hear = (line) => {
        cancel();
        cancel = deadline(HANG_SECONDS, this.fail);
        lines.push(line);
        if (line.startsWith(last)) done(lines);
      };
      for (const command of commands) this.worker.postMessage(command);
    });
    return answer.finally(() => {
      this.hear = () => {};
      cancel();
    });
  }

  async newGame() {
    if (!this.name) {
      const lines = await this.exchange(["uci"], "uciok");
      this.name = lines.find((line) => line.startsWith("id name ")) ?? "id name Stockfish";
      this.worker.postMessage("setoption name Hash value 4");
    }
    await this.exchange(["ucinewgame", "isready"], "readyok");
  }

  /** Its last line of play, with an exact score if any had one, and its `bestmove`. A position with no move has only that.
   * @param {string} commands */
  async search(commands) {
    const lines = await this.exchange(commands.trim().split("\n"), "bestmove");
    const scored = lines.filter((line) => line.startsWith("info ") && line.includes(" score ") && line.includes(" pv "));
    const exact = scored.filter((line) => !/ (lower|upper)bound/.test(line));
    return [...(exact.length > 0 ? exact : scored).slice(-1), ...lines.slice(-1)];
  }

  stop() {
    this.worker.postMessage("stop");
  }

  close() {
    this.worker.terminate();
    this.abort(new Error("Stockfish was closed."));
  }
}

/** The series that have not ended, with the running one first. @type {Series[]} */
const queue = [];
/** Those that have not been taken yet, by id. @type {Map<number, string>} */
const transcripts = new Map();
let lastId = 0;
let isRunning = false;
let wake = () => {};
let open = () => {};
/** Ends at the first frame. @type {Promise<void>} */
const opened = new Promise((done) => (open = done));
/** The download, unless none has begun or the last has failed. @type {Promise<string> | undefined} */
let loading;
/** Where a worker starts from, once the files are in memory. @type {string | undefined} */
let address;
/** A series has waited for the download in vain. */
let isOverdue = false;
let isBroken = !canRunStockfish;
/** @type {Stockfish | undefined} */
let stockfish;
let idleTimer = 0;

async function fetchFiles() {
  const [script, code] = await Promise.all([download("stockfish.js.bin"), download("stockfish.wasm.bin")]);
  const scriptAddress = URL.createObjectURL(new Blob([PRELUDE, script], { type: "text/javascript" }));
  const codeAddress = URL.createObjectURL(new Blob([code], { type: "application/wasm" }));
  // The script reads the address of its code from the fragment of its own.
  address = `${scriptAddress}#${encodeURIComponent(codeAddress)}`;
  isOverdue = false;
  return address;
}

function load() {
  if (!loading) {
    loading = fetchFiles();
    loading.catch(() => (loading = undefined));
  }
  return loading;
}

async function waitForFiles() {
  await opened;
  let cancel = () => {};
  /** @type {Promise<never>} */
  const tooLong = new Promise((_, fail) => (cancel = deadline(DOWNLOAD_WAIT_SECONDS, fail)));
  try {
    return await Promise.race([load(), tooLong]);
  } catch (error) {
    isOverdue = true;
    throw error;
  } finally {
    cancel();
  }
}

function close() {
  stockfish?.close();
  stockfish = undefined;
}

function giveUp() {
  isBroken = true;
  close();
}

/** @param {Series} series */
async function run(series) {
  const start = address ?? (await waitForFiles());
  if (series.isWithdrawn) return "";
  try {
    stockfish ??= new Stockfish(start, giveUp);
    await stockfish.newGame();
    const lines = [stockfish.name];
    for (const search of series.searches) {
      if (series.isWithdrawn) break;
      lines.push(...(await stockfish.search(search)));
    }
    return lines.join("\n");
  } catch (error) {
    giveUp();
    throw error;
  }
}

async function runQueue() {
  isRunning = true;
  clearTimeout(idleTimer);
  while (queue.length > 0) {
    const series = queue[0];
    const transcript = await (engine.isUsable() ? run(series).catch(() => "") : "");
    queue.shift();
    if (!series.isWithdrawn) transcripts.set(series.id, transcript);
    wake();
  }
  isRunning = false;
  idleTimer = setTimeout(close, IDLE_SECONDS * 1000);
}

export const engine = {
  isUsable: () => !isBroken && !isOverdue,
  /** Gives the series' id. @param {string[]} searches Each is a `position` line and a `go` line. */
  ask(searches) {
    const id = ++lastId;
    queue.push({ id, searches: [...searches], isWithdrawn: false });
    if (!isRunning) runQueue();
    return id;
  },
  /** The transcript, once: Stockfish's name, and what each search gave. It is empty if the series failed.
   * @param {number} id */
  take(id) {
    const transcript = transcripts.get(id);
    transcripts.delete(id);
    return transcript;
  },
  /** @param {number} id */
  withdraw(id) {
    transcripts.delete(id);
    const series = queue.find((queued) => queued.id === id);
    if (!series) return;
    series.isWithdrawn = true;
    if (series === queue[0]) stockfish?.stop();
  },
};

/** Lets the download begin, and ends with its first try. @param {() => void} ended Called whenever a series ends. */
export async function openEngine(ended) {
  wake = ended;
  if (!canRunStockfish) return;
  open();
  addEventListener("online", load);
  await load();
}
