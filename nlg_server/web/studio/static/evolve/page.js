// Evolve: one group at a time. A group holds the plans for a number of known answers.
import { api } from "../parts/api.js";
import { h, refill } from "../parts/dom.js";
import { toast } from "../parts/toast.js";
import { address, banner, button, chosenTask, empty, pageHead, stat, tabs, taskPicker } from "../parts/widgets.js";
import { number, percent } from "../parts/words.js";
import { generationControls, historyCharts } from "./history.js";
import { marksCard } from "./marks.js";
import { populationCard, servedCard } from "./population.js";

export const title = "Evolve";

export async function show({ bot, query }) {
  const tasks = Object.keys(bot.tasks);
  const task = chosenTask(tasks, query);
  const lead = "Wording evolves separately for each number of answers that the bot already knows.";
  const head = pageHead(title, lead, taskPicker(tasks, task, "evolve"));
  const groups = (await api.get("/groups", { task })).map((each) => each.group);
  if (!groups.length) return [head, empty("Nothing evolves here yet", "This task has no prompts.")];
  const chosen = groups.find((each) => String(each) === query.get("group")) ?? groups[1] ?? groups[0];

  const content = h("div.stack");
  const group = {
    path: `/groups/${encodeURIComponent(task)}/${chosen}`,
    async load(generation) {
      group.view = await api.get(group.path, generation && { generation });
      refill(content, shown(group));
    },
    async change(method, path, body, done) {
      await api[method](group.path + path, body);
      await group.load();
      toast(done);
    },
  };
  await group.load();
  const links = groups.map((each) => [
    each ? `${each} known` : "None known",
    address("evolve", { task, group: each }),
    each === chosen,
  ]);
  return [head, h("div.stack", tabs("Groups", links), content)];
}

function shown(group) {
  const { generation, frozen, held, feedback, score, diversity } = group.view.summary;
  const done = frozen ? "It learns again." : "Frozen. Its wording holds still.";
  const toggle = () => group.change("post", "/freeze", { frozen: !frozen }, done);
  return [
    h(
      "section.card.spread",
      h(
        "dl.stats",
        stat("Generation", generation),
        stat("Ratings", number(feedback)),
        stat("Score", score?.toFixed(1) ?? "–"),
        stat("Variety", diversity === null ? "–" : percent(diversity)),
      ),
      h(
        "div.tools",
        button("Refresh", () => group.load(), { "data-key": "refresh" }),
        button(frozen ? "Unfreeze" : "Freeze", toggle, { "data-key": "freeze" }),
      ),
    ),
    frozen && banner("note", "This group is frozen. Feedback is kept, but changes nothing until you unfreeze it."),
    held && banner("note", "A running test holds this task's wording still."),
    historyCharts(group),
    servedCard(group),
    marksCard(group),
    generationControls(group),
    populationCard(group),
  ];
}
