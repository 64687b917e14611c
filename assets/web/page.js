// @ts-check
// Loads the program, and lends it the page. src/app/web.rs is the other half, and `cover` is from start.js.
// scripts/assemble_site.py gives each file that is named here its version.

import { bulk, fetchBulkFirst, fetchBulkLater } from "./bulk.js";
import { disk, openDisk } from "./disk.js";
import { download } from "./download.js";
import { canRunStockfish, engine, openEngine } from "./engine.js";
import { link, navigate, watchHistory } from "./history.js";
import { byTouch, relayKeys, wantText } from "./keys.js";
import { downloadNeeded } from "./loading.js";
import { net } from "./net.js";
import { pick, pickAt, watchPicker } from "./picker.js";
import { save, share } from "./saving.js";
import { askForText, closeSheet, isSheetOpen, offerText, watchSheet } from "./sheet.js";
import { play, watchPressesForSound } from "./sound.js";
import startProgram from "./xinghua.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = element("xinghua");
const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
/** @type {(kind: string, text: string, bytes: Uint8Array) => void} */
let receive = () => {};
/** @type {(Event & { prompt(): Promise<unknown> }) | undefined} */
let installOffer;
let isPersistent = false;
let isUnsaved = false;
let isContextLost = false;
let dressing = "";

const send = (/** @type {string} */ kind, text = "", bytes = new Uint8Array()) => receive(kind, text, bytes);
const wake = () => send("wake");

/** @param {string} kind @param {File | undefined} file */
async function sendFile(kind, file) {
  if (file) send(kind, file.name, new Uint8Array(await file.arrayBuffer()));
}

const page = {
  link,
  pick,
  pickAt,
  play,
  save,
  share,
  wantText,
  /** @param {string} quality */
  is: (quality) => ({ touch: byTouch, fragile: !isPersistent && !isInstalled, installable: !!installOffer })[quality] ?? false,
  /** @param {string} link @param {number} depth */
  navigate: (link, depth) => navigate(link, depth + Number(isSheetOpen())),
  /** @param {string} language @param {string} ground */
  dress(language, ground) {
    if (dressing === language + ground) return;
    dressing = language + ground;
    document.documentElement.lang = language;
    document.documentElement.style.background = ground;
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", ground);
  },
  /** @param {string} news @param {string} board */
  speak(news, board) {
    if (news) element("speech").textContent = news;
    element("position").textContent = board;
  },
  /** @param {boolean} is */
  setUnsaved: (is) => (isUnsaved = is),
  /** A text to copy or, with none, a box to paste into. @param {string | undefined} text @param {string[]} words */
  sheet(text, [title, hint, close, act]) {
    if (text === undefined) askForText({ title, hint, close, act }, (pasted) => send("text", pasted));
    else offerText(text, { title, copied: hint, close, act });
  },
  /** @param {string} file */
  visit: (file) => Object.assign(document.createElement("a"), { href: file, target: "_blank" }).click(),
  address: () => location.origin + location.pathname,
  /** @param {string} address */
  leave: (address) => disk.settled().then(() => location.assign(address)),
  install: () => installOffer?.prompt().finally(() => (installOffer = undefined)),
  /** @param {typeof receive} receiver */
  listen(receiver) {
    receive = receiver;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      sendFile("file", event.dataTransfer?.files[0]);
    });
    addEventListener("beforeunload", (event) => (isUnsaved || disk.writeFailure()) && event.preventDefault());
    watchSheet(wake);
    watchPicker(sendFile);
    watchPressesForSound();
    new ResizeObserver(wake).observe(document.body);
    watchHistory(
      () => (isSheetOpen() ? closeSheet() : send("back")),
      (link) => send("link", link),
    );
  },
  /** The first usable frame is on the screen. All that follows is optional. */
  ready() {
    cover.hide();
    relayKeys((text) => send("paste", text));
    navigator.storage?.persist?.().then((granted) => (isPersistent = granted), wake);
    const pack = fetchBulkLater(wake);
    const font = async (/** @type {string} */ name, /** @type {string} */ file) =>
      send("font", name, new Uint8Array(await download(file)));
    const commonFonts = [font("bold", "bold.otf.bin"), font("bold-tw", "bold-tw.otf.bin"), font("text-tw", "text-tw.otf.bin")];
    const fonts = Promise.allSettled(commonFonts).then(() => font("names", "names.otf.bin"));
    // The service worker comes last, so that it finds these files in the browser's cache.
    Promise.allSettled([pack, fonts, openEngine(wake)])
      .then(() => navigator.serviceWorker?.register(canRunStockfish ? "offline.js" : "offline.js?without=stockfish"))
      .catch(() => {});
  },
};

/** A browser that emulates a phone gives a wrong size in device pixels. Without one, winit works the size out. */
function distrustWrongSizes() {
  return new Promise((done) => {
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize: given }]) => {
      if (given && Math.abs(given[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
      done(observer.disconnect());
    });
    observer.observe(document.body);
  });
}

/** The program cannot draw again on a new context, but all that it knows is stored. */
async function restart() {
  cover.show("loading");
  await disk.settled();
  if (document.hidden) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  // A context that is lost at every start would make this a loop.
  const recent = (sessionStorage.getItem("restarts") ?? "").split(" ").filter((time) => Date.now() - Number(time) < 60_000);
  sessionStorage.setItem("restarts", [...recent, Date.now()].join(" "));
  if (recent.length < 3) location.reload();
  else cover.fail("WebGL context lost");
}

async function start() {
  const [code] = await Promise.all([downloadNeeded("xinghua.wasm.bin"), openDisk(wake), distrustWrongSizes()]);
  const isNewcomer = disk.isEmpty() && !disk.loadFailure() && !net.answer();
  const isForTheWelcomeOrALesson = /^(lesson=[\w:-]+)?$/.test(link());
  if (!isNewcomer || !isForTheWelcomeOrALesson) await fetchBulkFirst();
  await startProgram({ module_or_path: code });
}

Object.assign(window, { page, bulk, disk, engine, net });
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && !isContextLost && cover.fail(error));
addEventListener("beforeinstallprompt", (event) => (installOffer = /** @type {typeof installOffer} */ (event)));
canvas.addEventListener("webglcontextlost", () => {
  isContextLost = true;
  restart().catch(cover.fail);
});
start().catch((error) => {
  cover.fail(error);
  console.error(error);
});
