// @ts-check
// The learner's files. The program reads a copy in memory; every change goes on to IndexedDB, and other tabs hear of it.
// src/disk/browser.rs is the other half.
//
// A file is the rows whose key is [its name, a stamp], in order. An append adds a row, so two tabs lose nothing.

/** @typedef {{ kind: "append" | "replace" | "remove", name: string, text: string }} Change */

const STORE = "files";
const OLD_PREFIX = "xinghua/";
/** @type {Map<string, string>} */
const files = new Map();
/** A log is measured several times a second, and seldom changes. @type {Map<string, { text: string, bytes: number }>} */
const sizes = new Map();
/** What the database does not have yet. @type {Change[]} */
const waiting = [];
const tabs = window.BroadcastChannel && new BroadcastChannel("xinghua");
/** @type {IDBDatabase | undefined} */
let database;
/** Why the last write failed, and why the files have not been loaded yet. @type {string | undefined} */
let writeFailure;
/** @type {string | undefined} */
let loadFailure;
let working = Promise.resolve();
let changed = () => {};
let lastStamp = 0;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

/** @param {unknown} error */
const nameOf = (error) => (error instanceof Error ? error.name : "IndexedDB");

/** @param {string} name */
const rowsOf = (name) => IDBKeyRange.bound([name], [name, []]);

async function connect() {
  if (!database) {
    const request = indexedDB.open("xinghua", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = await answer(request);
    database.onclose = () => (database = undefined);
  }
  return database;
}

/** @param {Map<string, string>} target @param {Change} change */
function apply(target, { kind, name, text }) {
  if (kind === "remove") {
    for (const file of [...target.keys()]) if (file === name || file.startsWith(`${name}/`)) target.delete(file);
  } else {
    target.set(name, (kind === "append" ? (target.get(name) ?? "") : "") + text);
  }
}

/** All of them or none. @param {Change[]} changes */
async function commit(changes) {
  const transaction = (await connect()).transaction(STORE, "readwrite");
  const store = transaction.objectStore(STORE);
  for (const { kind, name, text } of changes) {
    if (kind === "remove") store.delete(IDBKeyRange.bound([`${name}/`], [`${name}0`]));
    if (kind !== "append") store.delete(rowsOf(name));
    lastStamp = Math.max(lastStamp + 1, Date.now());
    if (kind !== "remove") store.put(text, [name, lastStamp, Math.random()]);
  }
  // Otherwise a reload could come before the browser commits by itself.
  transaction.commit?.();
  await new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: () => fail(transaction.error) }));
}

/** One piece of work with the database at a time. @param {() => Promise<void>} work */
const inTurn = (work) => (working = working.then(work).catch(() => {}));

async function flush() {
  const changes = [...waiting];
  if (changes.length === 0) return;
  try {
    await commit(changes);
    waiting.splice(0, changes.length);
    if (writeFailure) changed();
    writeFailure = undefined;
    tabs?.postMessage(changes.some((change) => change.kind === "remove") ? null : changes.map((change) => change.name));
  } catch (error) {
    database = undefined;
    if (!writeFailure) changed();
    writeFailure = nameOf(error);
  }
}

/** Reads these files again, or all. @param {string[] | null} names */
async function load(names) {
  const store = (await connect()).transaction(STORE).objectStore(STORE);
  const ranges = names ? [...new Set(names)].map(rowsOf) : [null];
  const found = await Promise.all(ranges.map((range) => Promise.all([answer(store.getAllKeys(range)), answer(store.getAll(range))])));
  /** @type {Map<string, string>} */
  const fresh = new Map();
  for (const [keys, texts] of found) {
    keys.forEach((key, row) => apply(fresh, { kind: "append", name: /** @type {string[]} */ (key)[0], text: texts[row] }));
  }
  for (const change of waiting) if (!names || change.kind === "remove" || names.includes(change.name)) apply(fresh, change);
  for (const name of names ?? [...files.keys()]) files.delete(name);
  fresh.forEach((text, name) => files.set(name, text));
}

/** Format 1 used local storage. Its keys go only once the database has their contents. */
async function moveIn() {
  const old = Object.entries(localStorage).filter(([key]) => key.startsWith(OLD_PREFIX));
  const changes = old.map(([key, text]) => {
    const name = key.slice(OLD_PREFIX.length);
    // A tab of the old version may have gone on writing since the last move, so a log or a pack is added to what is here.
    if (name === "puzzles.ron") return /** @type {Change} */ ({ kind: "replace", name: `puzzles/${Date.now()}-moved.ron`, text });
    return /** @type {Change} */ ({ kind: name.endsWith(".jsonl") ? "append" : "replace", name, text });
  });
  try {
    if (changes.length > 0) await commit(changes);
    for (const [key, text] of old) if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  } catch {
    waiting.push(...changes);
  }
}

/** @param {Change} change */
function make(change) {
  apply(files, change);
  waiting.push(change);
  inTurn(flush);
}

export const disk = {
  /** @param {string} name */
  read: (name) => files.get(name),
  /** @param {string} name @param {string} text */
  append: (name, text) => make({ kind: "append", name, text }),
  /** @param {string} name @param {string} text */
  replace: (name, text) => make({ kind: "replace", name, text }),
  /** @param {string} name */
  remove: (name) => make({ kind: "remove", name, text: "" }),
  /** @param {string} folder */
  list(folder) {
    const inside = [...files.keys()].filter((name) => name.startsWith(`${folder}/`));
    return [...new Set(inside.map((name) => name.slice(folder.length + 1).split("/")[0]))].sort();
  },
  /** In UTF-8, as the program counts. @param {string} name */
  size(name) {
    const text = files.get(name) ?? "";
    if (sizes.get(name)?.text !== text) sizes.set(name, { text, bytes: new Blob([text]).size });
    return sizes.get(name)?.bytes;
  },
  isEmpty: () => files.size === 0,
  writeFailure: () => writeFailure,
  loadFailure: () => loadFailure,
  isWriting: () => waiting.length > 0,
  /** Ends when all that can be stored is. */
  settled: () => working,
};

/** The program takes no file for missing, and writes none, until this has succeeded. */
async function loadAll() {
  try {
    await load(null);
    loadFailure = undefined;
    changed();
  } catch (error) {
    database = undefined;
    loadFailure = nameOf(error);
  }
}

/** @param {() => void} wake */
export async function openDisk(wake) {
  changed = wake;
  await moveIn().catch(() => {});
  await loadAll();
  /** @param {string[] | null} names */
  const follow = (names) => inTurn(() => (loadFailure ? loadAll() : load(names).then(wake)));
  tabs?.addEventListener("message", (event) => follow(event.data));
  // A frozen tab hears no messages.
  document.addEventListener("visibilitychange", () => document.hidden || follow(null));
  setInterval(() => {
    if (loadFailure) inTurn(loadAll);
    if (waiting.length > 0) inTurn(flush);
  }, 2000);
}
