// Keeps a running test on this device, so that it can be reloaded offline.
// owner.js discards the copy when its owner signs out, and exam-result.js when the test is over.

const root = document.documentElement;
const name = `test ${root.dataset.owners.split(" ")[0]} ${location.pathname}`;
const isCopy = "copy" in root.dataset;
const asServed = root.outerHTML.replace("<html", "<!doctype html><html data-copy");
const FONTS = ["sans", "serif", "serif-italic", "math"].map((font) => `/static/fonts/drill-${font}-1.woff2`);
const WHOLE_FONT = "/static/fonts/stix-two-math-5.3.0.woff2";
let discarded = false;

// The copy's own answers and clock are those of the moment when it was served.
export const remembered = () => (isCopy ? JSON.parse(localStorage.getItem(name)) : null);

export function remember(sheet) {
  try {
    // Its owner may have signed out in another tab.
    if (discarded || !localStorage.getItem("owners")?.includes(name.split(" ")[1])) return;
    const wasForgotten = isForgotten();
    localStorage.setItem(name, JSON.stringify(sheet));
    if (wasForgotten && document.readyState === "complete") keepIfPossible();
  } catch {
    discard(); // Storage is full or turned off, and a copy would show old answers.
  }
}

export function discard() {
  discarded = true;
  forget();
}

// Until the server next takes a save from this page.
export function forget() {
  self.caches?.delete(name).catch(() => {});
  try {
    localStorage.removeItem(name);
  } catch {
    // With storage turned off, there is nothing to remove.
  }
}

const isForgotten = () => localStorage.getItem(name) === null;

// A browser allows a service worker only over HTTPS, or on the computer that serves the site.
const keepIfPossible = () => navigator.serviceWorker && keep().catch(discard);

async function keep() {
  await navigator.serviceWorker.register("/static/js/exam-worker.js", { scope: "/" });
  const loaded = performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname);
  // A font is not fetched until a question that needs it is shown.
  const fonts = document.querySelector("math.rare-signs") ? [...FONTS, WHOLE_FONT] : FONTS;
  const files = [...new Set([...loaded.filter((path) => path.startsWith("/static/")), ...fonts])];
  const cache = await caches.open(name);
  await cache.addAll(files);
  // Every response of the site has the same security policy, and a page that is put together here has none.
  const policy = (await cache.match(files[0], { ignoreVary: true })).headers.get("Content-Security-Policy");
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  await cache.put(location.pathname, new Response(asServed, { headers }));
  if (isForgotten()) forget();
}

// Deleting a cache takes a while, and the page that began it may have been closed.
if (isCopy && !remembered()) {
  discarded = document.body.hidden = true;
  caches.delete(name).then(() => location.reload());
}

if (!isCopy && document.getElementById("exam")) addEventListener("load", keepIfPossible);
