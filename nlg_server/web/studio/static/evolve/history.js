// Score and variety over the generations, and going back to one of them.
import { chart } from "../parts/chart.js";
import { ask } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { address, button, card, empty, labelled, select } from "../parts/widgets.js";
import { percent, when } from "../parts/words.js";

export function historyCharts({ view: { history, summary } }) {
  if (history.length < 2) {
    const link = h("a.button", { href: address("rate", { task: summary.task }) }, "Rate some prompts");
    const text = "The server tries new ways to join your sentences once it has ratings or feedback to learn from.";
    return empty("No generations to compare yet", text, link);
  }
  const line = (name, key) => ({ name, points: history.map((each) => [each.generation, each[key]]) });
  const plot = (title, hint, settings) => card(title, hint, chart({ title, xName: "Generation", ...settings }));
  return h(
    "div.pair",
    plot("Score", "The rating expected for its plans, from 0 to 10.", {
      lines: [line("Average", "score"), line("Best", "best_score")],
      range: [0, 10],
      yText: String,
    }),
    plot("Variety", "How much its plans differ in what they say.", {
      lines: [line("Variety", "diversity")],
      range: [0, 1],
      yText: percent,
    }),
  );
}

export function generationControls(group) {
  const { history, generation, summary } = group.view;
  if (history.length < 2) return null;
  function option({ generation: each, created_at: seconds, restores }) {
    const remark = each === summary.generation ? " (now)" : restores === null ? "" : ` (back to ${restores})`;
    return [each, `${each}${remark} · ${when(1000 * seconds)}`];
  }
  async function rollBack() {
    const text =
      "Customers hear what they heard then. The group is frozen, or it would evolve straight back. " +
      "No rating or generation is lost.";
    if (!(await ask(`Roll back to generation ${generation}?`, h("p", text), { yes: "Roll back" }))) return;
    await group.change("post", "/rollback", { generation }, `Rolled back to generation ${generation}.`);
  }
  const picker = select(history.map(option).reverse(), generation, group.load, { "data-key": "generation" });
  return h(
    "div.row",
    labelled("Look at generation", picker),
    generation !== summary.generation && button("Roll back to this one", rollBack, { kind: "primary" }),
  );
}
