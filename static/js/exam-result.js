// Tells the student of answers that were still on this device when the test ended.

import { Outbox } from "./exam-outbox.js";

const notice = document.getElementById("unsent");
const { responses, place } = JSON.parse(notice.dataset.state);
const outbox = new Outbox(notice.dataset.sitting);
const lastView = outbox.changes.findLast((change) => change.action === "view");
const late = new Map();

for (const change of outbox.changes) {
  const { number, action, typed, stamp } = change;
  const held = responses[number - 1];
  const isAnswer = action === "answer" || action === "clear" || (change === lastView && typed && stamp > place.stamp);
  if (isAnswer && stamp > held.typed_stamp && typed !== held.typed) {
    late.set(number, `question ${number} (${typed.replaceAll(";", ", ") || "cleared"})`);
  } else outbox.remove(change);
}

notice.textContent = `These did not reach the server before the test ended, so they were not scored: ${[...late.values()].join(", ")}.`;
notice.hidden = !late.size;
