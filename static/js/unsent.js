// Before someone signs out, tells them of a running test whose answers may be on this device alone.

import { Outbox } from "./exam-outbox.js";

const notice = document.getElementById("unsent");
const { owners } = document.documentElement.dataset;

// exam-copy.js names each test by its owner and its address.
for (const [kind, owner, address] of Object.keys(localStorage).map((key) => key.split(" "))) {
  if (kind !== "test" || !owners.includes(owner)) continue;
  if (new Outbox(address.split("/")[2]).hasWork) {
    notice.querySelector("a").href = address;
    notice.hidden = false;
  }
}
