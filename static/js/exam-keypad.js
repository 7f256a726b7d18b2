// The keypad for numerical answers.

export const isNumber = (typed) => /^-?(\d+\.?\d*|\.\d+)$/.test(typed);

// Stray letters are dropped. A sign such as / or , stays to be refused: without it, 1/4 would be saved as 14.
export function dropLetters(box) {
  const tidy = (text) => text.replace(/−/g, "-").replace(/(?<!\d)e|[a-df-z\s]/gi, "");
  if (tidy(box.value) === box.value) return;
  const caret = tidy(box.value.slice(0, box.selectionStart)).length;
  box.value = tidy(box.value);
  box.setSelectionRange(caret, caret);
}

function press(box, key) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  if (key === "←" || key === "→") {
    const caret = key === "←" ? Math.max(start - 1, 0) : end + 1;
    box.setSelectionRange(caret, caret);
  } else if (key === "Clear All") box.value = "";
  else if (key === "Backspace") box.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (key === "-") {
    const negative = value.startsWith("-");
    const caret = Math.max(end + (negative ? -1 : 1), 0);
    box.value = negative ? value.slice(1) : `-${value}`;
    box.setSelectionRange(caret, caret);
  } else if (value.length < box.maxLength && !(key === "." && (value.slice(0, start) + value.slice(end)).includes("."))) {
    box.setRangeText(key, start, end, "end");
  }
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function connectKeypad(keypad, currentBox) {
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  keypad.addEventListener("click", ({ target, detail: clicks }) => {
    if (!target.value) return;
    if (clicks) currentBox().focus({ preventScroll: true }); // Shows the caret, but leaves a keyboard user on the key.
    press(currentBox(), target.value);
  });
}
