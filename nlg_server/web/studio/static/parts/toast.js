// Short messages that go away by themselves.
import { h } from "./dom.js";
import { withCode } from "./widgets.js";

const SECONDS = { done: 4, error: 10 };

export function toast(message, kind = "done") {
  const element = h(`div.toast.${kind}`, withCode(message));
  document.querySelector("#toasts").replaceChildren(element);
  setTimeout(() => element.remove(), 1000 * SECONDS[kind]);
}
