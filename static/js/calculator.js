// The calculator's keys. As in the exam, a function key acts on the number before it; it may also come first.

import { evaluate, functions } from "./arithmetic.js";

const part = (name) => document.getElementById(`calculator-${name}`);
const panel = document.getElementById("calculator");
const form = panel.querySelector("form");
const { calculation, result, angle } = form.elements;
let memory = 0;
let answered = false; // After "=", a digit starts afresh and an operator carries on.

const written = (value, digits) => String(Number(value.toPrecision(digits))).replace("e", "E");
const asOperand = (value) => (value < 0 ? `(${written(value, 15)})` : written(value, 15));

function workOut({ quietly }) {
  try {
    const value = evaluate(calculation.value.trim() || "0", angle.value === "degrees");
    result.value = written(value, 12);
    return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    result.value = quietly ? "…" : error.message;
    return null;
  }
}

// Where the number, constant or bracket that ends the text begins.
function lastOperand(text) {
  let end = text.replace(/[!%]+$/, "").length;
  if (text[end - 1] !== ")") {
    const found = text.slice(0, end).search(/([\d.]+(E[-+−]?\d+)?|π|e)$/);
    return found < 0 ? text.length : found;
  }
  let depth = 0;
  do depth += { ")": 1, "(": -1 }[text[--end]] ?? 0;
  while (depth && end);
  return text.slice(0, end).search(/(log2|[a-z]*)$/);
}

// The text before the caret, once the key has acted on it.
function entered(text, key) {
  const start = lastOperand(text);
  const [before, operand] = [text.slice(0, start), text.slice(start)];
  if (key === "⌫") return text.replace(/( [a-z]+ |log2\(|[a-z]+\(|.)$/, "");
  if (key === "MR") return before + asOperand(memory);
  if (key === "±") {
    if (/E[-−]?\d*$/.test(text)) return text.replace(/E([-−]?)(\d*)$/, (_, sign, power) => `E${sign ? "" : "-"}${power}`);
    const negative = operand.match(/^\([-−]([\d.]+)\)$/);
    return before + (negative ? negative[1] : operand ? `(−${operand})` : "−");
  }
  if (functions().has(key)) return `${before}${key}${operand[0] === "(" ? operand : operand ? `(${operand})` : "("}`;
  if (key === "e" && operand) return `${text}×e`;
  return text + key;
}

function press(key) {
  if (key === "C") calculation.value = "";
  else if (key === "MC") memory = 0;
  else if (["=", "MS", "M+", "M−"].includes(key)) {
    const value = workOut({ quietly: false });
    if (value === null) return;
    memory = { MS: value, "M+": memory + value, "M−": memory - value }[key] ?? memory;
    calculation.value = asOperand(value);
    answered = true;
  } else {
    if (answered && /^([\d.(πe]|MR)$/.test(key)) calculation.value = "";
    const text = entered(calculation.value.slice(0, calculation.selectionStart), key);
    calculation.setRangeText(text, 0, calculation.selectionEnd, "end");
    calculation.scrollLeft = calculation.scrollWidth;
    answered = false;
  }
  part("memory").hidden = !memory;
  workOut({ quietly: true });
}

function show(open) {
  if (open) panel.show();
  else panel.close();
  part("opener").setAttribute("aria-expanded", open);
  (open ? calculation : part("opener")).focus({ preventScroll: true });
}

const showFunctions = (shown) => part("more").setAttribute("aria-pressed", shown);
const keys = panel.querySelector(".calculator-keys");
keys.addEventListener("mousedown", (event) => event.preventDefault()); // The caret stays in the display.
keys.addEventListener("click", ({ target }) => {
  if (!target.value) return;
  press(target.value);
  showFunctions(false);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  press("=");
});
calculation.addEventListener("beforeinput", (event) => {
  if (event.data === "=") {
    event.preventDefault();
    press("=");
  } else if (answered && /^[\d.(a-z]/.test(event.data ?? "")) calculation.select();
});
form.addEventListener("input", () => {
  answered = false;
  workOut({ quietly: true });
});
panel.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
part("opener").addEventListener("click", () => show(!panel.open));
part("close").addEventListener("click", () => show(false));
part("more").addEventListener("click", () => showFunctions(part("more").getAttribute("aria-pressed") === "false"));
