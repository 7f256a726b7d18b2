// Keeps unsaved work in the browser until the server has the same text.
// The tab's own copy comes first, so that two tabs keep theirs apart; the other outlives the tab.
const form = document.getElementById("editor");
const restored = document.getElementById("restored");
const status = document.getElementById("unsaved");
const { yaml, data_name: dataName, data, base } = form.elements;
const fields = [yaml, dataName, data];
const stores = [sessionStorage, localStorage];
const prefix = `editor ${form.dataset.author} `;
const key = prefix + location.pathname + location.search;
const typed = () => JSON.stringify(fields.map((field) => field.value));
const served = { text: typed(), base: base.value };
// After a refused save, the page holds text that the server has not stored.
const refused = "unsaved" in form.dataset;
let onlyHere = false;

function keep() {
  const unsaved = refused || typed() !== served.text;
  onlyHere = false;
  for (const store of stores) {
    const mine = store === sessionStorage || unsaved || store.getItem(key) === lastKept;
    if (mine) store.removeItem(key);
  }
  lastKept = JSON.stringify({ text: typed(), base: base.value });
  try {
    if (unsaved) for (const store of stores) store.setItem(key, lastKept);
  } catch {
    onlyHere = true;
  }
  status.textContent = onlyHere ? "Too large to keep in the browser. Save soon." : unsaved ? "Unsaved changes" : "";
}

// The draft brings back the version that it began from, so that saving it still notices a newer one.
function show(draft) {
  JSON.parse(draft.text).forEach((value, index) => (fields[index].value = value));
  base.value = draft.base;
  yaml.dispatchEvent(new Event("input", { bubbles: true }));
}

if (!refused && base.value !== "0") {
  for (const store of stores) {
    for (const name of Object.keys(store).filter((name) => name.startsWith(prefix))) {
      const own = name === key || name.startsWith(`${prefix}/teach/new`);
      if (own && JSON.parse(store.getItem(name)).text === served.text) store.removeItem(name);
    }
  }
}

let lastKept = sessionStorage.getItem(key) ?? localStorage.getItem(key);
form.addEventListener("input", keep);
addEventListener("pagehide", keep); // Another tab may have replaced the shared copy since.
if (refused) keep();
else if (lastKept) {
  show(JSON.parse(lastKept));
  restored.hidden = false;
}
restored.querySelector("button").addEventListener("click", () => {
  show(served);
  restored.hidden = true;
  yaml.focus();
});
form.addEventListener("submit", () => (onlyHere = false));
addEventListener("beforeunload", (event) => {
  if (onlyHere) event.preventDefault();
});
