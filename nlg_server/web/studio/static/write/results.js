// What a moment's prompt would be: the canned text, and the generated sentences by chance.
import { h } from "../parts/dom.js";
import { banner, bar, foldedList } from "../parts/widgets.js";
import { counted, percent } from "../parts/words.js";

const SHOWN = 6;

export const chanceOf = (chance) => h("span.chance", percent(chance), bar(chance));

export const rarer = (count) => counted(count, "rarer sentence");

export const notGenerated = ({ canned_because: cause }) =>
  banner("note", `Customers get the canned text here, because ${cause}.`);

export function results(preview, whyLink) {
  const { canned, sentences } = preview;
  const line = ({ text, chance }) => h("li", h("span.said.grow", text), chanceOf(chance));
  return [
    h("h3", "Canned"),
    canned ? h("p.said.canned", canned) : h("p.hint", "The bot has no text for this prompt."),
    h("div.spread", h("h3", "Generated, and how often"), sentences.length > 0 && whyLink),
    preview.canned_because
      ? notGenerated(preview)
      : foldedList(sentences.map(line), SHOWN, rarer, { "aria-label": "Generated sentences" }),
  ];
}
