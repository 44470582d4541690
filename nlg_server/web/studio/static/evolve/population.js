// A group's plans with their evidence and ancestry, and what is being said now.
import { api } from "../parts/api.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { badge, bar, button, card, foldedList, table } from "../parts/widgets.js";
import { counted, signed } from "../parts/words.js";
import { chanceOf, rarer } from "../write/results.js";
import { isBanned, markButtons } from "./marks.js";

const SHOWN = 5;
const ORIGINS = {
  seed: "One of the first",
  crossover: "A mix of two plans",
  mutation: "A random change",
  guided: "A change that feedback pointed to",
  edit: "Refitted after an edit",
};

export function servedCard(group) {
  const line = ({ text, chance, template }) =>
    h(
      "li",
      h("span.said.grow", text),
      chanceOf(chance),
      h("span.actions", markButtons(group, { template })),
    );
  const example = (sentences, at, all) => [
    all.length > 1 && h("h3", `Example ${at + 1}`),
    sentences.length ? foldedList(sentences.map(line), SHOWN, rarer) : h("p.hint", "The canned text."),
  ];
  return card("Said now", "With sample values, and how often each is chosen.", group.view.served.map(example));
}

export function populationCard(group) {
  const { trees, generation, summary } = group.view;
  const isLiving = generation === summary.generation;
  const row = ([tree, ...alike]) => [
    [sayings(group, tree), alike.length > 0 && badge(`${alike.length + 1} plans say this`)],
    h("span.chance", tree.score.toFixed(1), bar(tree.score / 10), h("span.hint", `± ${tree.doubt.toFixed(1)}`)),
    signed(tree.fitness, 2),
    tree.feedback
      ? `${counted(tree.feedback, "rating")}, average ${tree.mean_feedback.toFixed(1)}`
      : h("span.hint", "None yet"),
    isLiving &&
      h(
        "span.actions",
        button("Lineage", () => showLineage(group, tree), { kind: "quiet" }),
        markButtons(group, { tree: tree.id }),
      ),
  ];
  return card(
    `The plans of generation ${generation}`,
    "A plan is one way to join your sentences. Fitness is how well it does on the scores under Why " +
      "and on your ratings. New plans are made from the fittest.",
    table(["What it says", "Expected score", "Fitness", "Evidence", ""], byWording(trees).map(row)),
  );
}

/** Plans that say the same share a row, which shows the one with the most evidence. */
function byWording(trees) {
  const wording = (tree) => (tree.pinned || tree.banned ? tree.id : tree.sentences.map(({ text }) => text).join("\n"));
  const rows = [...Map.groupBy(trees, wording).values()];
  return rows.map((alike) => alike.sort((one, other) => other.feedback - one.feedback));
}

function sayings(group, { sentences }) {
  const line = ({ text, template }) =>
    isBanned(group, template) ? h("p", h("s.hint", text), " ", badge("Banned", "error")) : h("p", text);
  return sentences.length ? sentences.map(line) : h("p.hint", "Says nothing here");
}

async function showLineage(group, tree) {
  const line = await api.get(`${group.path}/lineage/${tree.id}`);
  const numberOf = (id) => line.findIndex((each) => each.id === id) + 1;
  function ancestor(each, at) {
    const parents = [...new Set(each.parents)].map(numberOf).filter(Boolean);
    const from = parents.length ? `, from ${parents.join(" and ")}` : "";
    const origin = `Generation ${each.born} · ${ORIGINS[each.origin] ?? each.origin}${from}`;
    return h("li", badge(at + 1), h("div.grow", h("h4", origin), sayings(group, each)));
  }
  const lead = line.length > 1 ? "This plan first, and then its ancestors." : "This plan has no ancestors.";
  ask("Where it came from", [h("p", lead), h("ol.lines", line.map(ancestor))], {}, "Close");
}
