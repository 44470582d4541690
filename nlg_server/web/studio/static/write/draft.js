// The unsaved config, which outlives a change of page and a reload.
import { api } from "../parts/api.js";

const STORED = "draft";

class Draft extends EventTarget {
  /** The saved file that this began as. */
  file = null;
  text = "";
  edits = [];
  /** `text` with the edits made, or null until the server has made the latest. */
  written = "";

  get isChanged() {
    return this.file !== null && this.written !== this.file.text;
  }

  get body() {
    return { text: this.text, edits: this.edits };
  }

  /** Takes the file afresh, unless there are changes to keep. */
  async open() {
    const file = await api.get("/config");
    if (this.isChanged && this.written !== file.text) this.file.writable = file.writable;
    else this.begin(file);
  }

  begin(file, edits = []) {
    Object.assign(this, { file, text: file.text, edits, written: file.text });
    this.#store();
  }

  set(path, value) {
    const isReplaced = (edit) => path.every((key, at) => edit.path[at] === key);
    this.edits = [...this.edits.filter((edit) => !isReplaced(edit)), { path, value }];
    this.written = null;
    this.#changed();
  }

  rewrite(text) {
    Object.assign(this, { text, edits: [], written: text });
    this.#changed();
  }

  noteWritten(text) {
    this.written = text;
    this.#store();
  }

  #changed() {
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  #store() {
    sessionStorage.setItem(STORED, JSON.stringify({ ...this }));
  }
}

export const draft = Object.assign(new Draft(), JSON.parse(sessionStorage.getItem(STORED)));

addEventListener("beforeunload", (event) => draft.isChanged && event.preventDefault());
