// The service worker of exam screens. When the server is out of reach, it serves the copy that exam-copy.js kept.

const PATIENCE_MS = 8_000;
const GATEWAY_ERRORS = [502, 503, 504];
const WAYS_IN = ["/", "/mock"]; // An installed app has no address bar in which to ask for its test.

async function page(request) {
  const kept = await caches.match(request.url.split(/[?#]/)[0]);
  const fresh = fetch(request);
  if (!kept) return fresh;
  const usable = fresh.then((reply) => (GATEWAY_ERRORS.includes(reply.status) ? kept : reply)).catch(() => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function wayIn(request) {
  const fresh = fetch(request);
  const reply = await fresh.catch(() => null);
  if (reply && !GATEWAY_ERRORS.includes(reply.status)) return reply;
  const address = (await caches.keys()).findLast((name) => name.startsWith("test "))?.split(" ")[2];
  return address && (await caches.match(address)) ? Response.redirect(address) : fresh;
}

const file = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (pathname.startsWith("/static/")) event.respondWith(file(event.request));
  else if (mode === "navigate" && pathname.startsWith("/sitting/")) event.respondWith(page(event.request));
  else if (mode === "navigate" && WAYS_IN.includes(pathname)) event.respondWith(wayIn(event.request));
});
