// @ts-check
// Loads the program, and lends it the page. src/app/web.rs is the other half.
// scripts/assemble_site.py gives each file that is named here its version.

import { disk, openDisk } from "./disk.js";
import { download } from "./download.js";
import { engine, openEngine } from "./engine.js";
import { link, navigate, watchHistory } from "./history.js";
import { byTouch, relayKeys, wantText } from "./keys.js";
import { net } from "./net.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = element("xinghua");
const picker = /** @type {HTMLInputElement} */ (element("picker"));
const sheet = /** @type {HTMLDialogElement} */ (element("sheet"));
const sheetText = /** @type {HTMLTextAreaElement} */ (element("sheet-text"));
const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
/** @type {(kind: string, text: string, bytes: Uint8Array) => void} */
let receive = () => {};
/** @type {(Event & { prompt(): Promise<unknown> }) | undefined} */
let installOffer;
let isPersistent = false;
let isUnsaved = false;
let dressing = "";

const send = (/** @type {string} */ kind, text = "", bytes = new Uint8Array()) => receive(kind, text, bytes);
const wake = () => send("wake");

/** @param {string} shown */
function cover(shown) {
  element("cover").hidden = false;
  for (const id of ["loading", "unsupported", "failed"]) element(id).hidden = id !== shown;
}

/** @param {string} kind @param {File | undefined} file */
async function sendFile(kind, file) {
  if (file) send(kind, file.name, new Uint8Array(await file.arrayBuffer()));
}

/** @param {string} href @param {object} attributes */
const follow = (href, attributes) => Object.assign(document.createElement("a"), { href, ...attributes }).click();

const page = {
  link,
  wantText,
  /** @param {string} quality */
  is: (quality) => ({ touch: byTouch, fragile: !isPersistent && !isInstalled, installable: !!installOffer })[quality] ?? false,
  /** @param {string} link @param {number} depth */
  navigate: (link, depth) => navigate(link, depth + Number(sheet.open)),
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
  /** @param {string} name @param {Uint8Array} bytes */
  save(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    follow(href, { download: name });
    setTimeout(URL.revokeObjectURL, 60_000, href);
  },
  /** A browser shares only during a tap. If that has passed, a real button asks for another.
   * @param {string} name @param {Uint8Array} view @param {string[]} words */
  async share(name, view, words) {
    const bytes = view.slice();
    const files = [new File([bytes], name, { type: "text/plain" })];
    if (!byTouch || !navigator.canShare?.({ files })) return page.save(name, bytes);
    /** @param {() => void} otherwise */
    const tryToShare = (otherwise) => navigator.share({ files }).catch((error) => error.name === "AbortError" || otherwise());
    tryToShare(() => {
      page.sheet(undefined, words);
      sheetText.hidden = true;
      element("sheet-act").onclick = () => {
        sheet.close();
        tryToShare(() => page.save(name, bytes));
      };
    });
  },
  /** @param {boolean} is */
  setUnsaved: (is) => (isUnsaved = is),
  /** The input is in the document, since iOS ignores one that is not. @param {string} kind */
  pick(kind) {
    picker.value = "";
    picker.onchange = () => sendFile(kind, picker.files?.[0]);
    picker.click();
  },
  /** A real text box works where the clipboard's own interface does not: on plain http, and in chat apps.
   * @param {string | undefined} text @param {string[]} words */
  sheet(text, [title, hint, dismiss, act]) {
    const isCopy = text !== undefined;
    element("sheet-title").textContent = title;
    element("sheet-close").textContent = dismiss;
    element("sheet-act").textContent = act;
    Object.assign(sheetText, { value: text ?? "", hidden: false, readOnly: isCopy, placeholder: isCopy ? "" : hint });
    element("sheet-act").onclick = () => {
      if (isCopy) {
        sheetText.select();
        if (document.execCommand("copy")) element("sheet-title").textContent = hint;
      } else if (sheetText.value.trim()) {
        send("text", sheetText.value);
        // It may have been a token.
        sheetText.value = "";
        sheet.close();
      }
    };
    if (!sheet.open) sheet.showModal();
    // The tap that asked for it may still count as leave to copy. If not, the button is there.
    if (isCopy) element("sheet-act").click();
  },
  /** @param {string} file */
  visit: (file) => follow(file, { target: "_blank" }),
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
    element("sheet-close").onclick = () => sheet.close();
    sheet.addEventListener("close", wake);
    new ResizeObserver(wake).observe(document.body);
    watchHistory(
      () => (sheet.open ? sheet.close() : send("back")),
      (link) => send("link", link),
    );
  },
  /** The first usable frame is on the screen. All that follows is optional. */
  ready() {
    element("cover").hidden = true;
    relayKeys((text) => send("paste", text));
    navigator.storage?.persist?.().then((granted) => (isPersistent = granted), wake);
    const font = async (/** @type {string} */ name, /** @type {string} */ file) =>
      send("font", name, new Uint8Array(await download(file)));
    const commonFonts = [font("bold", "bold.otf.bin"), font("bold-tw", "bold-tw.otf.bin"), font("text-tw", "text-tw.otf.bin")];
    const fonts = Promise.allSettled(commonFonts).then(() => font("names", "names.otf.bin"));
    // The service worker comes last, so that it finds these files in the browser's cache.
    Promise.allSettled([fonts, openEngine(wake)])
      .then(() => navigator.serviceWorker?.register("offline.js"))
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
  cover("loading");
  await disk.settled();
  if (document.hidden) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  // A context that is lost at every start would make this a loop.
  const recent = (sessionStorage.getItem("restarts") ?? "").split(" ").filter((time) => Date.now() - Number(time) < 60_000);
  sessionStorage.setItem("restarts", [...recent, Date.now()].join(" "));
  recent.length < 3 ? location.reload() : cover("failed");
}

if (!document.createElement("canvas").getContext("webgl2") || !window.WebAssembly) {
  cover("unsupported");
} else {
  let isLost = false;
  Object.assign(window, { page, disk, engine, net });
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && !isLost && cover("failed"));
  addEventListener("beforeinstallprompt", (event) => (installOffer = /** @type {typeof installOffer} */ (event)));
  canvas.addEventListener("webglcontextlost", () => {
    isLost = true;
    restart().catch(() => cover("failed"));
  });
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  const code = download("xinghua.wasm.bin", (share) => (bar.value = share));
  Promise.all([import("./xinghua.js"), code, openDisk(wake), distrustWrongSizes()])
    .then(([program, bytes]) => program.default({ module_or_path: bytes }))
    .catch((error) => {
      cover("failed");
      console.error(error);
    });
}
