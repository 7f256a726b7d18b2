// The exam screen: one question at a time, the palette, the four buttons and the clock.
// A question in parts is too much work to lose by moving on, so each of its boxes is saved as it is left.

import "./double-clicks.js";
import { Entry } from "./exam-entry.js";
import { connectKeypad, dropLetters } from "./exam-keypad.js";
import { Sheet } from "./exam-sheet.js";

const TICK_MS = 250;
const TYPING_PAUSE_MS = 800;
const NOT_A_NUMBER = "Enter a decimal number, such as 0.25 or -3, with digits, a point and a minus sign only.";

const part = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll(".question")];
const entries = sections.map((section) => new Entry(section));
const tiles = [...part("palette").children];
const sheet = new Sheet(part("exam").dataset, draw);
let current = sheet.place.number;
let cleared = ""; // What Clear Response took from a question in parts.
let editedAt = 0;
let lastTick = performance.now();
let wasEnding = "";

const entry = () => entries[current - 1];
const saved = () => sheet.response(current).typed;
const draft = () => (entry().edited ? entry().value : "");
const hasDraft = () => draft() !== "" && draft() !== saved();
const emptied = () => entry().edited && entry().value === "" && saved() !== "";
const stillStands = () => `Your saved answer, ${saved().replaceAll(";", ", ")}, still stands. To take it back, press Clear Response.`;

// Writing the same words again would have a screen reader repeat them.
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

function note(words) {
  say(part("note"), words);
  for (const box of entry().boxes) box.field?.setAttribute("aria-invalid", words === NOT_A_NUMBER && box.unreadable);
}

function refuse() {
  note(NOT_A_NUMBER);
  entry().unreadable.field.focus();
}

function aimKeypad(field) {
  for (const box of entry().boxes) box.field?.classList.toggle("aimed", entry().inParts && box.field === field);
  entry().field = field;
}

function offerUndo(typed) {
  cleared = typed;
  part("undo").hidden = !typed;
}

function open(number, unsaved = "") {
  current = number;
  entry().restore(unsaved, saved());
  sections.forEach((section, index) => (section.hidden = index !== number - 1));
  part("paper").classList.toggle("in-parts", entry().inParts);
  part("keypad").hidden = !entry().field;
  aimKeypad(entry().field);
  note("");
  offerUndo("");
  if (!sheet.ending) sheet.change(number, "view", unsaved);
  editedAt = sheet.place.stamp;
  if (unsaved) saveBoxes();
  draw();
}

// Another tab may have moved on since, and it is this screen that should count.
const announcePlace = (delay = 0) => sheet.change(current, "view", draft(), delay);

function saveBoxes() {
  if (!entry().inParts || !entry().edited || sheet.ending) return;
  const typed = entry().take(saved());
  if (typed !== saved()) sheet.change(current, typed ? "answer" : "clear", typed);
  announcePlace();
  note(entry().unreadable ? NOT_A_NUMBER : "");
  draw();
}

function go(number) {
  saveBoxes();
  if (entry().inParts && entry().unreadable) return refuse();
  tick();
  open(number);
  sections[number - 1].querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function restoreSaved() {
  open(current);
  note(stillStands());
}

function saveAndNext(marked) {
  saveBoxes();
  if (entry().unreadable) return refuse();
  if (emptied()) return restoreSaved();
  if (draft()) sheet.change(current, "answer", draft());
  if (marked !== sheet.response(current).marked) sheet.change(current, marked ? "mark" : "unmark");
  go((current % sections.length) + 1);
}

function stateOf({ typed, marked, visited }) {
  if (marked) return typed ? "answered-marked" : "marked";
  return typed ? "answered" : visited ? "unanswered" : "unvisited";
}

function draw() {
  if (sheet.state.ended) return location.replace(location.pathname);
  const answeredSince = entry().edited && sheet.response(current).typed_stamp > editedAt; // In another tab.
  if (answeredSince && !entry().inParts) return open(current);
  entry().fill(saved());
  if (answeredSince && !sheet.ending) {
    editedAt = sheet.response(current).typed_stamp;
    announcePlace();
  }
  const states = tiles.map((_, index) => stateOf(sheet.response(index + 1)));
  tiles.forEach((tile, index) => {
    const name = document.querySelector(`[data-name="${states[index]}"]`).textContent;
    tile.dataset.state = states[index];
    tile.setAttribute("aria-label", `Question ${index + 1}: ${name}`);
    tile.setAttribute("aria-current", index + 1 === current);
  });
  for (const count of document.querySelectorAll("[data-count]")) {
    say(count, String(states.filter((state) => state === count.dataset.state).length));
  }
  for (const [number, why] of Object.entries(sheet.state.refused)) note(`Question ${number} was not saved. ${why}`);
  drawStatus();
}

function saveStatus() {
  if (sheet.unsaved || sheet.shutOut) return sheet.trouble ? ["Not saved", "bad"] : ["Saving…", ""];
  return hasDraft() || emptied() ? ["Not saved yet", "warning"] : ["Saved", "good"];
}

function drawStatus() {
  const [words, tone] = saveStatus();
  say(part("saving"), words);
  part("saving").className = `badge ${tone}`;
  const ending = { time: "Time is up. Handing in your answers…", submit: "Handing in your answers…" }[sheet.ending];
  const advice = ending ? "Keep this page open." : "Carry on: your answers are kept on this device, and sent as soon as they can be.";
  const message = [!sheet.shutOut && ending, sheet.trouble, sheet.trouble && !sheet.shutOut && advice].filter(Boolean).join(" ");
  say(part("trouble"), message);
  part("trouble").hidden = !message;
  part("exam").inert = Boolean(ending);
}

function tick() {
  const now = performance.now();
  // A long gap means that the device was asleep.
  if (!document.hidden && !sheet.ending) sheet.seconds[current] += Math.min(now - lastTick, 2_000) / 1000;
  lastTick = now;
  const left = Math.max(Math.ceil(sheet.timeLeft / 1000), 0);
  const digits = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  say(part("clock"), digits.map((count) => String(count).padStart(2, "0")).join(":"));
  part("clock").classList.toggle("short", left <= 300);
  if (sheet.ending === wasEnding) return;
  wasEnding = sheet.ending;
  part("confirm").close();
  drawStatus();
  if (wasEnding === "time") sheet.send({ urgent: true });
}

function edit(box) {
  if (box.field) dropLetters(box.field);
  box.edited = true;
  offerUndo("");
  if (entry().inParts && !box.field?.value) return saveBoxes();
  const strays = entry().boxes.some((each) => each.field && /[^-.\d]/.test(each.value));
  note(strays ? NOT_A_NUMBER : emptied() ? stillStands() : "");
  announcePlace(sheet.timeLeft < 5_000 ? 0 : TYPING_PAUSE_MS);
  editedAt = sheet.place.stamp;
  drawStatus();
}

part("paper").addEventListener("input", ({ target }) => edit(entry().box(target.name)));
part("paper").addEventListener("focusin", ({ target }) => target.type === "text" && aimKeypad(target));
part("paper").addEventListener("focusout", ({ relatedTarget }) => part("keypad").contains(relatedTarget) || saveBoxes());
part("paper").addEventListener("click", ({ target }) => {
  if (!target.dataset.clears) return;
  const box = entry().box(target.dataset.clears);
  box.value = "";
  edit(box);
});
part("paper").addEventListener("submit", (event) => {
  event.preventDefault();
  saveAndNext(false);
});
part("mark").addEventListener("click", () => saveAndNext(true));
part("clear").addEventListener("click", () => {
  const before = entry().inParts ? entry().value || cleared : "";
  sheet.change(current, "clear");
  open(current);
  offerUndo(before);
});
part("undo").addEventListener("click", () => open(current, cleared));
tiles.forEach((tile, index) => tile.addEventListener("click", () => index + 1 !== current && go(index + 1)));
part("submit").addEventListener("click", () => {
  saveBoxes();
  if (entry().unreadable) return refuse();
  if (emptied()) return restoreSaved();
  part("confirm-draft").hidden = !hasDraft();
  part("confirm").showModal();
  announcePlace(); // The reply brings the counts up to date with other tabs.
});
part("confirmed").addEventListener("click", () => {
  announcePlace();
  sheet.submit();
  tick();
});
connectKeypad(part("keypad"), () => entry().field);
addEventListener("online", () => sheet.send());
addEventListener("focus", () => !sheet.ending && announcePlace());
document.addEventListener("visibilitychange", () => sheet.send({ urgent: document.hidden }));

const { typed, stamp } = sheet.place;
open(current, stamp > sheet.response(current).typed_stamp ? typed : "");
tick();
setInterval(tick, TICK_MS);
