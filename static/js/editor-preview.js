// Sends the editor's text to be tried, one request at a time, and shows the newest result.
const PAUSE_MS = 350;
const RETRY_SECONDS = 3;
const form = document.getElementById("editor");
const variant = document.getElementById("variant");
const preview = document.getElementById("preview");
const trouble = document.getElementById("trouble");
const { seed, type } = variant.elements;
let timer;
let wanted = 0;
let thorough = location.hash === "#check";

function refresh(delay = 0) {
  wanted += 1;
  preview.ariaBusy = true;
  clearTimeout(timer);
  timer = setTimeout(send, delay);
}

let sending = false;
async function send() {
  if (sending) return;
  sending = true;
  const sent = wanted;
  const body = new FormData(form);
  for (const [name, value] of new FormData(variant)) body.set(name, value);
  if (thorough) body.set("thorough", "yes");
  const response = await fetch(variant.action, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => null);
  const result = await response?.json().catch(() => null);
  sending = false;
  if (sent !== wanted) return send();
  preview.ariaBusy = false;
  trouble.hidden = Boolean(response?.ok && result);
  if (trouble.hidden) show(result);
  else explain(response, result);
}

function show({ faults, types, html }) {
  thorough = false;
  form.dispatchEvent(new CustomEvent("faults", { detail: faults }));
  preview.classList.toggle("stale", !html);
  if (!html) return;
  preview.innerHTML = html;
  for (const option of type.options) option.disabled = Boolean(option.value) && !types.includes(option.value);
  if (type.selectedOptions[0].disabled) type.value = "";
}

function explain(response, result) {
  // A cookie that has gone fails the CSRF check, with 400, before the sign-in is looked at.
  const signedOut = [400, 401, 403].includes(response?.status);
  const [words, link] = trouble.children;
  words.textContent = signedOut
    ? "You are signed out. Your work is kept in this browser."
    : (result?.advice ?? "The server cannot be reached. Your work is kept in this browser.");
  link.hidden = !signedOut;
  if (!signedOut && response?.status !== 413) {
    timer = setTimeout(send, 1000 * (response?.headers.get("Retry-After") ?? RETRY_SECONDS));
  }
}

form.addEventListener("input", () => refresh(PAUSE_MS));
variant.addEventListener("input", () => refresh());
variant.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("next-variant").addEventListener("click", () => {
  seed.value = (seed.valueAsNumber || 0) + 1;
  refresh();
});
document.getElementById("check").addEventListener("click", () => {
  thorough = true;
  refresh();
});
refresh();
