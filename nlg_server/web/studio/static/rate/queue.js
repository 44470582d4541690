// The items still to rate. Answers are sent behind the scenes, so that no key press waits.
import { api, oneAtATime } from "../parts/api.js";

const BATCH = 4;
const MOST_ITEMS = 50;

const nameOf = (item) => item.prompts.map((each) => each.template).sort().join("\n");

export class Queue {
  items = [];
  answered = [];
  #seen = new Set();
  #skipped = 0;

  /** `kind` is "ratings" or "pairs". */
  constructor(kind, task) {
    this.kind = kind;
    this.task = task;
  }

  /** Few at a time, since each answer changes what is most worth asking. */
  fill = oneAtATime(async () => {
    // The server offers again what was skipped, or rated a moment ago.
    for (const count of [BATCH + this.#skipped, MOST_ITEMS]) {
      if (this.items.length > 1) return;
      const query = { task: this.task, count: Math.min(count, MOST_ITEMS) };
      for (const item of await api.get(`/${this.kind}/next`, query)) {
        if (this.#seen.has(nameOf(item)) || this.items.length >= BATCH) continue;
        this.#seen.add(nameOf(item));
        this.items.push(item);
      }
    }
  });

  skip() {
    this.items.shift();
    this.#skipped += 1;
  }

  /** `verdict` is a score, or the winner of a pair. If it is not stored, the item comes back. */
  async answer(verdict) {
    const item = this.items.shift();
    const [first, second] = item.prompts.map((each) => each.nlg);
    const body = second ? { first, second, winner: verdict } : { nlg: first, score: verdict };
    const entry = { item, verdict, stored: api.post(`/${this.kind}`, body) };
    this.answered.push(entry);
    try {
      await entry.stored;
    } catch (error) {
      this.answered = this.answered.filter((each) => each !== entry);
      this.items.unshift(item);
      throw error;
    }
  }

  async undo() {
    const entry = this.answered.pop();
    const { id } = await entry.stored;
    try {
      await api.delete(`/${this.kind}/${id}`);
    } catch (error) {
      this.answered.push(entry);
      throw error;
    }
    this.items.unshift(entry.item);
  }
}
