// The service worker that lets the static site open with no network. site.go puts the list of files above it.
/* global site */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may serve several copies, each from its own folder.
const family = `riposte ${scope.registration.scope} `;
const store = family + site.version;

scope.addEventListener("install", (event) => {
  // The page is asked for afresh. The other files are named for their contents, so any copy will do.
  const requests = site.files.map((file) => new Request(file, { cache: file === "./" ? "reload" : "force-cache" }));
  event.waitUntil(caches.open(store).then((cache) => cache.addAll(requests)));
});

// A new version gets here only when every tab of the old is closed, so none loses its files.
scope.addEventListener("activate", (event) => {
  const old = caches.keys().then((names) => names.filter((name) => name.startsWith(family) && name !== store));
  event.waitUntil(old.then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => scope.clients.claim()));
});

scope.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  event.respondWith(caches.match(address, { cacheName: store }).then((kept) => kept ?? fetch(event.request)));
});
