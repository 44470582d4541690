// The form that starts a test.
import { api } from "../parts/api.js";
import { fill, h } from "../parts/dom.js";
import { address, banner, card, labelled, select } from "../parts/widgets.js";
import { percent, plainName } from "../parts/words.js";

const SHARES = [0.05, 0.1, 0.25, 0.5, 0.75, 0.9];

export function startingForm(tasks) {
  const ignore = () => {};
  const name = h("input", { required: true, maxlength: 64, placeholder: "Spring wording" });
  const share = select(SHARES.map((each) => [each, `${percent(each)} of customers`]), 0.5, ignore);
  const task = select([["", "All tasks"], ...tasks.map((each) => [each, plainName(each)])], "", ignore);
  const channels = h("input", { placeholder: "All channels" });
  const freeze = h("input", { type: "checkbox" });
  const [send, problem] = [h("button.primary", "Start the test"), h("div", { role: "alert" })];

  async function start(event) {
    event.preventDefault();
    send.disabled = true;
    try {
      const started = await api.post("/experiments", {
        name: name.value.trim(),
        share: Number(share.value),
        tasks: task.value ? [task.value] : [],
        channels: channels.value.split(",").map((each) => each.trim()).filter(Boolean),
        freeze: freeze.checked,
      });
      location.hash = address("compare", { test: started.name });
    } catch (error) {
      fill(problem, banner("error", error.message));
      send.disabled = false;
    }
  }
  return card(
    "Start a test",
    "Some customers hear generated prompts and the rest hear the canned ones. Whichever gets more of them to the end wins.",
    h(
      "form.stack.starting",
      { onsubmit: start },
      labelled("Name", name),
      labelled("Who hears generated prompts", share),
      labelled("Where", task),
      labelled("Channels, with commas between", channels),
      h("label.option", freeze, "Hold the wording still while the test runs"),
      problem,
      h("div", send),
    ),
  );
}
