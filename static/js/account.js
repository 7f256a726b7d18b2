const form = document.querySelector("[data-send-once]");
const toggle = form.querySelector("[data-show-passwords]");
const passwords = form.querySelectorAll("[type=password]");
const button = form.querySelector("button");

function show(shown) {
  toggle.checked = shown;
  for (const box of passwords) box.type = shown ? "text" : "password";
}

toggle.closest("label").hidden = false;
toggle.addEventListener("change", () => show(toggle.checked));

form.addEventListener("submit", () => {
  show(false); // A browser would remember a text box's value as a suggestion.
  // A second click would discard the first reply, and with it a recovery code that is shown only once.
  button.disabled = true;
  setTimeout(() => (button.disabled = false), 10_000);
});
