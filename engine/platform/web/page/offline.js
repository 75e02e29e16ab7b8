// The service worker. The page fills the cache, and this answers from it.
const PATIENCE_MS = 4000;
const home = self.registration.scope;
const kept = (request) => caches.match(request, { cacheName: `quantum-games ${home}` });

// The page itself comes from the network if it can, so that a new release is seen at once.
async function page(request) {
  const fresh = fetch(request), old = await kept(home);
  if (!old) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, old));
  return Promise.race([fresh.then((it) => (it.status >= 500 ? old : it), () => old), slow]);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { request } = event, address = request.url.replace(/[?#].*/, "");
  if (request.mode == "navigate" && [home, `${home}index.html`].includes(address)) {
    event.respondWith(page(request));
  } else if (address.startsWith(`${home}files/`) && !address.endsWith(".pack")) {
    event.respondWith(kept(request).then((found) => found ?? fetch(request)));
  }
});
