// @ts-check
// Plays the sounds that src/app/sound.rs makes.
//
// iOS starts audio only within a tap or a key press, and an opponent's move may come minutes later. So there is one
// context, and the page never suspends it.

/** A sound that had to wait longer than this for the context no longer belongs to what is on the screen. */
const LATEST_MILLISECONDS = 1000;
/** @type {AudioContext | undefined} */
let context;

/** The system stops the context for a call or a locked screen, so every press starts it again. @param {Event} event */
function unlock(event) {
  if (!event.isTrusted || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

export function watchPressesForSound() {
  // The start of a touch does not count as a tap.
  for (const type of ["touchend", "pointerup", "keydown"]) addEventListener(type, unlock, { capture: true });
}

/** @param {Float32Array} samples A view of the program's memory, good only during the call. @param {number} rate */
export function play(samples, rate) {
  if (!context) return;
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples);
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.connect(context.destination);
  if (context.state === "running") return source.start();
  const asked = performance.now();
  const startIfInTime = () => {
    if (performance.now() - asked < LATEST_MILLISECONDS) source.start();
    else source.disconnect();
  };
  context.resume().then(startIfInTime, () => {});
}
