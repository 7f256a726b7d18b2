// The answer sheet: what the server holds, with unconfirmed changes laid over it, and the server's clock.

import { discard, forget, remember, remembered } from "./exam-copy.js";
import { FIELDS, Outbox } from "./exam-outbox.js";

const RETRY_MS = 2_000;
const PATIENCE_MS = 20_000;
const CHECK_IN_MS = 30_000;

export class Sheet {
  trouble = ""; // Why the last save failed.
  shutOut = false; // Whether the server was reached, and will not take this test from this person.
  seconds = {};
  #ahead; // The server's clock, less this device's.
  #lastStamp = 0;
  #submitted = false;
  #draftSent; // Whether the server may hold an unsaved entry, which it could count.
  #sending = false;
  #again = false;
  #timer;

  constructor({ sitting, state, save, csrf }, onChange) {
    Object.assign(this, { address: save, csrf, onChange, outbox: new Outbox(sitting) });
    const kept = remembered();
    state = kept?.state ?? JSON.parse(state);
    this.#ahead = kept?.ahead ?? state.now - Date.now();
    this.#take(state);
    this.#noteDrafts();
  }

  get timeLeft() {
    return this.state.deadline - Date.now() - this.#ahead;
  }

  get ending() {
    return this.#submitted ? "submit" : this.timeLeft <= 0 ? "time" : "";
  }

  get unsaved() {
    const draftAbandoned = this.#draftSent && !this.place.typed;
    return draftAbandoned || this.outbox.hasWork;
  }

  get place() {
    const view = this.outbox.changes.findLast((change) => change.action === "view");
    return view?.stamp > this.state.place.stamp ? view : this.state.place;
  }

  response(number) {
    const response = { ...this.state.responses[number - 1] };
    for (const { action, stamp, typed } of this.outbox.changes.filter((change) => change.number === number)) {
      const field = FIELDS[action];
      response.visited = true;
      if (stamp > response[`${field}_stamp`]) {
        response[field] = field === "typed" ? typed : action === "mark";
        response[`${field}_stamp`] = stamp;
      }
    }
    return response;
  }

  // The delay gathers the changes of one click, or a run of keys, into one request.
  change(number, action, typed = "", delay = 0) {
    this.#lastStamp = Math.max(this.#lastStamp + 1, Math.round(Date.now() + this.#ahead));
    this.outbox.add({ number, action, typed, stamp: this.#lastStamp });
    this.#draftSent ||= Boolean(this.place.typed);
    this.#sendIn(this.unsaved ? 0 : delay);
  }

  submit() {
    this.#submitted = true;
    this.send();
  }

  // An urgent save does not wait behind one that may be stuck. Stamps make the order harmless.
  async send({ urgent = false } = {}) {
    this.#again = this.#sending && !urgent;
    if (this.#again || this.state.ended) return;
    this.#sending = true;
    this.outbox.gather();
    const [changes, end, sentAt] = [this.outbox.changes, this.ending, Date.now()];
    try {
      const state = await this.#post({ changes, end, seconds: this.#unsentSeconds() });
      // The server read its clock at some moment between the request and the reply.
      this.#ahead = Math.min(Math.max(this.#ahead, state.now - Date.now()), state.now - sentAt);
      if (state.ended || state.now >= this.state.now) this.#take(state);
      // The result page tells the student of any answer that came too late.
      const inTime = (change) => Math.min(change.stamp, state.now) <= state.deadline;
      if (!state.ended) changes.filter(inTime).forEach((change) => this.outbox.remove(change));
      this.#noteDrafts();
      this.trouble = "";
      this.shutOut = false;
    } catch (error) {
      this.shutOut = Boolean(error.shutOut);
      if (this.shutOut) forget();
      this.trouble = error.advice ?? "The server cannot be reached.";
    }
    this.#sending = false;
    // Chance spreads out the retries of a whole class after a restart.
    const retry = RETRY_MS * (0.5 + Math.random());
    const waiting = this.#again || this.outbox.changes.length || this.ending;
    this.#sendIn(this.trouble ? retry : waiting ? 200 : CHECK_IN_MS);
    this.onChange();
  }

  async #post(body) {
    const reply = await fetch(this.address, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/json", "X-CSRFToken": this.csrf },
      body: JSON.stringify(body),
      keepalive: true,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const content = await reply.json();
    if (reply.ok) return content;
    const advice = reply.status === 400 ? "Your sign-in has changed. Reload this page." : content.advice;
    throw { advice, shutOut: reply.status < 500 };
  }

  #noteDrafts() {
    const views = this.outbox.changes.filter((change) => change.action === "view");
    this.#draftSent = [this.state.place, ...views].some((view) => view.typed);
  }

  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #take(state) {
    this.state = state;
    if (state.ended) discard();
    else remember({ state, ahead: this.#ahead });
    const stamps = state.responses.flatMap((response) => [response.typed_stamp, response.marked_stamp]);
    this.#lastStamp = Math.max(this.#lastStamp, this.place.stamp, ...stamps, ...this.outbox.changes.map((change) => change.stamp));
    for (const { number, seconds } of state.responses) this.seconds[number] = Math.max(this.seconds[number] ?? 0, seconds);
  }

  #unsentSeconds() {
    const spent = Object.entries(this.seconds).map(([number, seconds]) => [number, Math.round(seconds)]);
    return Object.fromEntries(spent.filter(([number, seconds]) => seconds > this.state.responses[number - 1].seconds));
  }
}
