// The editor's text area: line numbers, faults marked at their lines, and keys. Tab still moves the focus.
const form = document.getElementById("editor");
const { yaml } = form.elements;
const lines = document.getElementById("lines");
const list = document.getElementById("faults");
const numbers = lines.appendChild(document.createTextNode(""));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const rowHeight = () => parseFloat(getComputedStyle(yaml).lineHeight);

function number() {
  numbers.data = yaml.value.split("\n").map((_, index) => index + 1).join("\n");
}

function goTo(line) {
  const rows = yaml.value.split("\n");
  const start = rows.slice(0, line - 1).reduce((sum, row) => sum + row.length + 1, 0);
  yaml.focus();
  yaml.setSelectionRange(start, start);
  yaml.scrollTop = (line - 4) * rowHeight();
}

form.addEventListener("faults", ({ detail: faults }) => {
  lines.replaceChildren(numbers);
  list.replaceChildren();
  yaml.ariaInvalid = faults.length > 0;
  for (const { line, message } of faults.slice(0, 20)) {
    lines.appendChild(make("mark", { textContent: line })).style.top = `${(line - 1) * rowHeight()}px`;
    const jump = make("button", { type: "button", textContent: `Line ${line}`, onclick: () => goTo(line) });
    list.appendChild(make("p", { className: "notice bad" })).append(jump, ` ${message}`);
  }
  if (!faults.length) list.append(make("p", { className: "small muted", textContent: "✓ No faults found." }));
});

yaml.addEventListener("input", number);
yaml.addEventListener("scroll", () => (lines.style.translate = `0 ${-yaml.scrollTop}px`));
yaml.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const indent = yaml.value.slice(0, yaml.selectionStart).split("\n").at(-1).match(/^ */)[0];
  // Unlike a change of value, this command can be undone.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.querySelector("[value=save]").click();
  }
});

// Saving loads the page again, and should not cost the author their place.
form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.value === "save") sessionStorage.setItem("editor-place", [yaml.selectionStart, yaml.scrollTop]);
});
addEventListener("load", () => {
  const [caret, top] = sessionStorage.getItem("editor-place")?.split(",") ?? [];
  sessionStorage.removeItem("editor-place");
  if (!caret || "unsaved" in form.dataset) return;
  yaml.setSelectionRange(caret, caret);
  yaml.focus({ preventScroll: true });
  yaml.scrollTop = top;
});
number();
