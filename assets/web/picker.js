// @ts-check
// The file picker. WebKit opens it only within a tap, and the program learns of a tap a frame later. So the program says
// beforehand where its buttons for it are.

/** In CSS pixels from the canvas's corner. @typedef {[left: number, top: number, right: number, bottom: number, kind: string]} Button */

/** A press that moves further is a scroll. It is `max_click_dist` in src/app/theme.rs. */
const TAP_DISTANCE = 10;
const canvas = /** @type {HTMLElement} */ (document.getElementById("xinghua"));
/** It is in the document, since iOS ignores one that is not. */
const input = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
/** @type {Button[]} */
let buttons = [];
/** How the press began, while it may still be a tap. @type {PointerEvent | undefined} */
let press;
let hasOpenedForThisPress = false;
let wantedKind = "";

/** @param {string} json */
export function pickAt(json) {
  buttons = JSON.parse(json);
}

/** Opens the picker, at most once for each tap or key. @param {string} kind */
export function pick(kind) {
  if (hasOpenedForThisPress) return;
  hasOpenedForThisPress = true;
  wantedKind = kind;
  input.value = "";
  input.click();
}

/** @param {PointerEvent | Touch} point */
function buttonAt(point) {
  const corner = canvas.getBoundingClientRect();
  const x = point.clientX - corner.left;
  const y = point.clientY - corner.top;
  return buttons.find(([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom);
}

/** @param {PointerEvent} event */
function begin(event) {
  hasOpenedForThisPress = false;
  press = event.target === canvas && event.isPrimary && event.button === 0 ? event : undefined;
}

/** @param {PointerEvent | Touch} point */
function move(point) {
  if (press && Math.hypot(point.clientX - press.clientX, point.clientY - press.clientY) > TAP_DISTANCE) press = undefined;
}

/** @param {PointerEvent | Touch} point */
function end(point) {
  move(point);
  if (!press) return;
  const button = buttonAt(press);
  press = undefined;
  if (button && button === buttonAt(point)) pick(button[4]);
}

/** @param {(kind: string, file: File | undefined) => void} take */
export function watchPicker(take) {
  const beforeTheProgram = { capture: true };
  addEventListener("pointerdown", begin, beforeTheProgram);
  addEventListener("pointermove", move, beforeTheProgram);
  addEventListener("pointercancel", () => (press = undefined), beforeTheProgram);
  addEventListener("pointerup", (event) => event.pointerType === "touch" || end(event), beforeTheProgram);
  // Of a finger's events, this is the one that every iOS counts as a tap.
  addEventListener("touchend", (event) => end(event.changedTouches[0]), beforeTheProgram);
  addEventListener("keydown", () => (hasOpenedForThisPress = false), beforeTheProgram);
  input.onchange = () => take(wantedKind, input.files?.[0]);
}
