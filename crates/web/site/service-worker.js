// Keeps one whole release of the site, so that the game works offline and never mixes releases.

// The build fills this in.
const RELEASE = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other sites, and other copies of the game, may share this origin's caches.
const PREFIX = `ninefold ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

async function install() {
  const cache = await caches.open(CACHE);
  // Some hosts redirect index.html to its directory, and a page cannot come from a redirect.
  const files = RELEASE.files.map((file) => (file === "index.html" ? "./" : file));
  await cache.addAll(files.map((file) => new Request(file, { cache: "reload" })));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
worker.addEventListener("message", (event) => {
  if (event.data === "take-over") worker.skipWaiting();
});
