// @ts-check
// Looks after the cover, and starts page.js in a browser that has all it needs. scripts/assemble_site.py puts this into
// index.html. It is ES5, so that it runs where nothing else does.

var cover = (function () {
  var MESSAGES = ["loading", "stalled", "cut", "too-old", "no-webgl", "failed"];
  var STALL_SECONDS = 20;
  var stallTimer = 0;

  /** @param {string} id */
  function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  function reload() {
    location.reload();
  }

  /** @param {string} message @param {() => void} [retry] What the button does. Without it there is no button. */
  function show(message, retry) {
    clearTimeout(stallTimer);
    element("cover").hidden = false;
    MESSAGES.forEach(function (id) {
      element(id).hidden = id !== message;
    });
    element("retry").hidden = !retry;
    element("retry").onclick = retry || null;
  }

  /** Says that the download has stalled, unless this or `show` is called again soon.
   * @param {number} share From 0 to 1. @param {() => void} retry */
  function progress(share, retry) {
    show("loading");
    element("bar").setAttribute("value", String(share));
    stallTimer = setTimeout(function () {
      show("stalled", retry);
    }, STALL_SECONDS * 1000);
  }

  /** @param {unknown} [cause] It is shown, since a phone has no console. */
  function fail(cause) {
    element("cause").textContent = String(cause || "").slice(0, 200);
    show("failed", reload);
  }

  function hide() {
    clearTimeout(stallTimer);
    element("cover").hidden = true;
  }

  return { show: show, progress: progress, fail: fail, hide: hide, reload: reload };
})();

(function () {
  /** One function that uses each extension of WebAssembly that scripts/build-web allows the program. */
  var PROBE = [
    0, 97, 115, 109, 1, 0, 0, 0,
    1, 7, 1, 96, 1, 111, 2, 127, 127, // (param externref) (result i32 i32): reference types, multivalue
    3, 2, 1, 0, 5, 3, 1, 0, 0, 10, 23, 1, 21, 0,
    65, 0, 65, 0, 65, 0, 252, 11, 0, // memory.fill: bulk memory
    67, 0, 0, 0, 0, 252, 0, // i32.trunc_sat_f32_s: non-trapping conversions
    65, 0, 192, 11 // i32.extend8_s: sign extension
  ];

  /** Only a browser that has them reads the option. The throw keeps it from starting one. */
  function hasModuleWorkers() {
    var wasRead = false;
    function read() {
      wasRead = true;
      throw new Error("read");
    }
    try {
      new Worker("data:text/javascript,", Object.defineProperty({}, "type", { get: read })).terminate();
    } catch (error) {}
    return wasRead;
  }

  /** Every browser with these two has all else that the page's scripts use without asking. */
  function isNewEnough() {
    return !!window.WebAssembly && WebAssembly.validate(new Uint8Array(PROBE)) && hasModuleWorkers();
  }

  if (!isNewEnough()) return cover.show("too-old");
  if (!document.createElement("canvas").getContext("webgl2")) return cover.show("no-webgl");

  var script = document.createElement("script");
  script.type = "module";
  script.src = "page.js";
  // A browser does not ask again for a module that has failed, until the page is reloaded.
  script.onerror = function () {
    cover.show("cut", cover.reload);
  };
  script.onload = function () {
    if (!("page" in window)) cover.fail();
  };
  cover.progress(0, cover.reload);
  document.body.appendChild(script);
})();
