// Why this wording? It explains the same draft and moment that Write previews.
import { oneAtATime } from "../parts/api.js";
import { fill, h } from "../parts/dom.js";
import { banner, card, chosenTask, empty, pageHead, taskPicker } from "../parts/widgets.js";
import { draft } from "../write/draft.js";
import { enter, momentControls, tryDraft } from "../write/moment.js";
import { chanceOf, notGenerated } from "../write/results.js";
import { rejected, scores } from "./scores.js";
import { planTree } from "./tree.js";

export const title = "Why this wording?";

export async function show({ bot, query }) {
  const tasks = Object.keys(bot.tasks);
  const task = chosenTask(tasks, query);
  await draft.open();
  enter(task, query);
  const [choices, explanation] = [h("div"), h("div.stack")];
  const refresh = oneAtATime(async () => {
    const tried = await tryDraft(true);
    const { preview } = tried;
    if (!preview) return fill(explanation, nothingToExplain(tried));
    updateControls(tried);
    const explain = (sentence) => fill(explanation, explained(sentence, preview));
    fill(choices, preview.sentences.length > 0 && sentencePicker(preview.sentences, explain));
    if (preview.canned_because) return fill(explanation, notGenerated(preview));
    return explain(preview.sentences[0]);
  });
  const [controls, updateControls] = momentControls(refresh);
  await refresh();
  const lead = "See how your sentences were joined, how the result scored, and what lost to it.";
  return [
    pageHead(title, lead, taskPicker(tasks, task, "why")),
    draft.isChanged && banner("note", "This includes your unsaved changes."),
    controls.hasChildNodes()
      ? h("div.columns.side-first", h("aside.card.preview", controls, choices), explanation)
      : explanation,
  ];
}

function nothingToExplain({ loads }) {
  const cause = loads ? "No slot of this task has a question." : "The config has an error.";
  return empty("Nothing to explain yet", cause, h("a.button", { href: "#/write" }, "Go to Write"));
}

function sentencePicker(sentences, explain) {
  const choice = (sentence, at) =>
    h(
      "label.option",
      h("input", { type: "radio", name: "sentence", checked: !at, onchange: () => explain(sentence) }),
      h("span.grow", sentence.text),
      chanceOf(sentence.chance),
    );
  return h("fieldset.sentence-picker", h("legend", "Choose a sentence"), sentences.map(choice));
}

function explained(sentence, preview) {
  const key = [
    "Your sentences are at the ends of the branches. ",
    h("span.value", "Shaded"),
    " words stand for values, and ",
    h("span.choice", "underlined"),
    " ones have alternatives.",
  ];
  return [
    card("How it was built", key, h("p.said.headline", sentence.text), planTree(sentence)),
    h(
      "div.pair",
      card(
        "What counted",
        "Higher is better. Ratings and feedback then shift how often it is said.",
        scores(sentence),
      ),
      preview.rejected.length
        ? card("Turned down", "Customers do not hear these.", rejected(preview.rejected))
        : card("Turned down", "Nothing, for this prompt."),
    ),
  ];
}
