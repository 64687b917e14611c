// The service worker that keeps the site for use offline. A new version of the site takes over at the next visit.
// scripts/assemble_site.py fills in the words between at signs.

const FAMILY = `xinghua ${registration.scope} `;
const CACHE = `${FAMILY}@VERSION@`;
/** The page says so if this browser cannot run Stockfish. */
const isWithoutStockfish = new URLSearchParams(location.search).get("without") === "stockfish";
/** A file's name carries its version, so a copy from an older cache is as good as a new one. */
const FILES = "@FILES@".split(" ").filter((file) => !(isWithoutStockfish && file.startsWith("stockfish")));

/** @param {RequestInfo} request */
async function fetched(request) {
  const response = await fetch(request);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

async function install() {
  const page = await fetched(new Request("./", { cache: "reload" }));
  if (!(await page.clone().text()).includes("@PAGE@")) throw new Error("The site is being updated.");
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map(async (file) => cache.put(file, (await caches.match(file)) ?? (await fetched(file)))));
  await cache.put("licences.txt", await fetched(new Request("licences.txt", { cache: "no-cache" })));
  await cache.put("./", page);
  await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));

addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(FAMILY) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(registration.scope)) return;
  // Chat apps add a query to the links that they share.
  const isPage = [registration.scope, `${registration.scope}index.html`].includes(event.request.url.split(/[?#]/)[0]);
  // Object storage sends `Vary: Origin`, and a request for a module has an Origin that ours did not.
  const kept = caches.match(isPage ? "./" : event.request, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
