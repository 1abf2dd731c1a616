// A service worker that keeps the site, so that after one visit it needs no network.

/** @type {{ version: string, files: string[] }} The build fills this in. */
const CONTENTS = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites on the same host have caches too. */
const PREFIX = `overrule ${worker.registration.scope} `;
const NAME = PREFIX + CONTENTS.version;

worker.addEventListener("install", (event) =>
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(CONTENTS.files.map((file) => new Request(file, { cache: "no-cache" }))))));

// A new version takes over only when no page of the old one is open, so that no page mixes the two.
worker.addEventListener("activate", (event) => event.waitUntil(caches.keys().then(async (names) => {
  await Promise.all(names.filter((name) => name.startsWith(PREFIX) && name !== NAME).map((name) => caches.delete(name)));
  await worker.clients.claim();
})));

worker.addEventListener("fetch", (event) =>
  event.respondWith(caches.match(event.request, { cacheName: NAME, ignoreSearch: true }).then((kept) => kept ?? fetch(event.request))));
