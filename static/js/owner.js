// Keeps one person's pages and typing from the next person at this browser.

const { owners, away } = document.documentElement.dataset;
const [owner] = owners.split(" ");

// An address with a fragment would only be scrolled to.
function loadAfresh() {
  document.body.hidden = true;
  location.replace(location.pathname + location.search);
}

// On Back, a browser fills a form with what was typed in it, whoever the page is for by now.
const openedBy = history.state?.owner;
history.replaceState({ ...history.state, owner }, "");
if (openedBy && !owners.includes(openedBy) && document.forms.length) loadAfresh();

// Some browsers keep even a no-store page alive for Back.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !localStorage.getItem("owners")?.includes(owner)) loadAfresh();
});

// The kept copy of a test tells who was here when it was made, and not who is here now.
const isCopy = "copy" in document.documentElement.dataset;
if (!isCopy) localStorage.setItem("owners", owners);

// Another tab has signed someone in or out. Hiding this page, unlike reloading it, keeps what its owner typed.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== "owners" || newValue === null) return;
  document.getElementById("cover")?.remove();
  if (newValue.includes(owner)) return;
  document.body.insertAdjacentHTML(
    "beforeend",
    `<main id="cover"><section class="card">
      <h1>This page is hidden</h1>
      <p>Someone has signed in or out in another tab. If the page is yours, sign in again there and it comes back as you left it.</p>
      <p><a class="button" href="/">Go to the home page</a></p>
    </section></main>`,
  );
});

for (const key of Object.keys(sessionStorage)) {
  const [kind, author] = key.split(" ");
  if (kind === "draft" && !`${owners} ${away}`.includes(author)) sessionStorage.removeItem(key);
}

// The copies of running tests, which exam-copy.js keeps.
const isTest = (name) => name.startsWith("test ");

function discardCopies(exceptOf) {
  const isAnothers = (name) => isTest(name) && !exceptOf.includes(name.split(" ")[1]);
  for (const name of Object.keys(localStorage).filter(isAnothers)) localStorage.removeItem(name);
  self.caches?.keys().then((names) => names.filter(isAnothers).forEach((name) => caches.delete(name)));
}

if (!isCopy) discardCopies(owners);

// The page that follows a sign-out may never arrive.
addEventListener("submit", ({ target }) => {
  if (!target.matches("[data-signs-out]")) return;
  localStorage.setItem("owners", "");
  discardCopies("");
});

// Every page would otherwise wait for the service worker to start.
navigator.serviceWorker?.getRegistration("/sitting/").then((worker) => Object.keys(localStorage).some(isTest) || worker?.unregister());
