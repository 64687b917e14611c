// @ts-check
// The sheet of real elements over the canvas, for what a browser allows only to those: copying, pasting, a long press on
// a picture, and a tap that shares. It works on plain http and in chat apps, where the clipboard's own interface does not.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const sheet = /** @type {HTMLDialogElement} */ (element("sheet"));
const heading = element("sheet-title");
const textBox = /** @type {HTMLTextAreaElement} */ (element("sheet-text"));
const picture = /** @type {HTMLImageElement} */ (element("sheet-picture"));
const closeButton = element("sheet-close");
const actButton = element("sheet-act");
/** iOS has had it since 15.4. Before that, the style sheet makes do with the attribute `open`. */
const hasDialog = typeof sheet.showModal === "function";

export const isSheetOpen = () => sheet.hasAttribute("open");

export function closeSheet() {
  if (hasDialog) return sheet.close();
  sheet.removeAttribute("open");
  sheet.dispatchEvent(new Event("close"));
}

/** @param {{ title: string, close: string, act?: string }} words
 * @param {HTMLElement | undefined} content @param {() => void} [act] */
function open(words, content, act) {
  heading.textContent = words.title;
  textBox.hidden = content !== textBox;
  picture.hidden = content !== picture;
  closeButton.textContent = words.close;
  actButton.textContent = words.act ?? "";
  actButton.hidden = !act;
  actButton.onclick = act ?? null;
  if (isSheetOpen()) return;
  if (hasDialog) sheet.showModal();
  else sheet.setAttribute("open", "");
  // The program may be the caller, and hears of it once it has returned.
  queueMicrotask(() => sheet.dispatchEvent(new Event("open")));
}

/** @param {string} text @param {{ title: string, copied: string, close: string, act: string }} words */
export function offerText(text, words) {
  const copy = () => {
    textBox.select();
    // iOS may select nothing in a box that is read-only, unless it is given the range.
    textBox.setSelectionRange(0, textBox.value.length);
    if (document.execCommand("copy")) heading.textContent = words.copied;
  };
  Object.assign(textBox, { value: text, readOnly: true, placeholder: "" });
  open(words, textBox, copy);
  // The tap that asked for it may still count as leave to copy. If not, the button is there.
  copy();
}

/** @param {{ title: string, hint: string, close: string, act: string }} words @param {(text: string) => void} take */
export function askForText(words, take) {
  Object.assign(textBox, { value: "", readOnly: false, placeholder: words.hint });
  open(words, textBox, () => {
    if (!textBox.value.trim()) return;
    take(textBox.value);
    // It may have been a token.
    textBox.value = "";
    closeSheet();
  });
}

/** @param {string} address @param {{ title: string, close: string }} words */
export function offerPicture(address, words) {
  picture.src = address;
  open(words, picture);
}

/** @param {{ title: string, close: string, act: string }} words @param {() => void} act Called within the tap. */
export function askForTap(words, act) {
  open(words, undefined, () => {
    closeSheet();
    act();
  });
}

/** @param {() => void} changed Called when it has opened or closed. */
export function watchSheet(changed) {
  closeButton.onclick = closeSheet;
  sheet.addEventListener("open", changed);
  sheet.addEventListener("close", changed);
}
