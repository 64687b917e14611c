// @ts-check
// Hands a file to the learner: through the share sheet, as a download, or on a sheet where a download would be dropped.

import { byTouch } from "./keys.js";
import { askForTap, offerPicture, offerText } from "./sheet.js";

/** @typedef {[ready: string, copied: string, close: string, share: string, copyTitle: string, copy: string, hold: string]} Words */

/** Any other file goes as plain bytes, since a browser may add `.txt` to the name of a text. @type {Record<string, string>} */
const TYPES = { png: "image/png", csv: "text/csv", txt: "text/plain" };
/** WeChat, QQ, Weibo, DingTalk, Alipay, LINE, Feishu, Baidu, Facebook, Instagram, and any other app's web view on Android. */
const APPS = /MicroMessenger|\bQQ\/|Weibo|DingTalk|AlipayClient|\bLine\/|\bLark\/|baiduboxapp|\bFBA[NV]\b|Instagram|; wv\)/i;

/** Nothing tells a page that its download went nowhere, so this goes by the browser's name. */
function mayDropDownloads() {
  const agent = navigator.userAgent;
  const isOnHomeScreen = Reflect.get(navigator, "standalone") === true;
  const isIosWebView = /iPhone|iPad/.test(agent) && !agent.includes("Safari/") && !isOnHomeScreen;
  return APPS.test(agent) || isIosWebView;
}

/** @param {string} name @param {Uint8Array} bytes A view of the program's memory, good only during the call. */
function fileOf(name, bytes) {
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return new File([bytes.slice()], name, { type: TYPES[ending] ?? "application/octet-stream" });
}

/** An app saves a picture by its address, and cannot read a `blob:` one. @param {File} file @returns {Promise<string>} */
function dataAddress(file) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result));
    reader.onerror = () => fail(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {File} file */
function startDownload(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file @param {Words} words */
async function saveFile(file, [, copied, close, , copyTitle, copy, hold]) {
  if (!mayDropDownloads()) startDownload(file);
  else if (file.type.startsWith("image/")) offerPicture(await dataAddress(file), { title: hold, close });
  else offerText(await file.text(), { title: copyTitle, copied, close, act: copy });
}

/** @param {string} name @param {Uint8Array} bytes @param {Words} words */
export function save(name, bytes, words) {
  saveFile(fileOf(name, bytes), words);
}

/** @param {File} file @param {() => void} refused Not called if it is the learner who closes the share sheet. */
function tryToShare(file, refused) {
  navigator.share({ files: [file] }).catch((error) => {
    if (error.name !== "AbortError") refused();
  });
}

/** A browser shares only during a tap. If that has passed, a real button asks for another.
 * @param {string} name @param {Uint8Array} bytes @param {Words} words */
export function share(name, bytes, words) {
  const file = fileOf(name, bytes);
  const [title, , close, act] = words;
  const saveInstead = () => saveFile(file, words);
  const shareOrSave = () => tryToShare(file, saveInstead);
  if (byTouch && navigator.canShare?.({ files: [file] })) tryToShare(file, () => askForTap({ title, close, act }, shareOrSave));
  else saveInstead();
}
