// How much has been rated, what was learned from it, and which prompts have changed.
import { api, oneAtATime } from "../parts/api.js";
import { fill, h } from "../parts/dom.js";
import { card, stat } from "../parts/widgets.js";
import { number, promptName } from "../parts/words.js";
import { tastes } from "./tastes.js";

const SHOWN = 4;
const POLL_MILLISECONDS = 1000;

/** It keeps itself up to date, since the model is fitted a moment after each answer. */
export async function progressPanel(bot, task, signal) {
  const [learned, changed] = [h("div"), h("div")];
  let atStart;
  let seen;
  const update = oneAtATime(async () => {
    const taste = await api.get("/taste");
    if (seen === JSON.stringify(taste)) return;
    const now = await api.get("/likeliest", { task });
    seen = JSON.stringify(taste);
    fill(learned, learnedFrom(taste));
    fill(changed, changes((atStart ??= now), now, bot.goals));
  });
  await update();
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    else if (!document.hidden) update().catch(() => {}); // Rating itself reports an outage.
  }, POLL_MILLISECONDS);
  return [
    card("What it has learned", null, learned),
    card("What has changed", "Each prompt's likeliest sentence, since you opened this page.", changed),
  ];
}

function learnedFrom({ ratings, pairs, thumbs, likes, dislikes }) {
  const some = (label, kind, weights) => {
    const lines = tastes(weights).slice(0, SHOWN);
    return lines.length > 0 && h("div", h("h3", label), h(`ul.${kind}`, lines.map((line) => h("li", line))));
  };
  const lists = [some("Liked", "added", likes), some("Disliked", "removed", dislikes)];
  return [
    h(
      "dl.stats",
      stat("Scores", number(ratings)),
      stat("Pairs", number(pairs)),
      stat("From customers", number(thumbs)),
    ),
    lists.some(Boolean)
      ? h("div.pair", lists)
      : h("p.hint", "No clear taste yet. What you like and dislike will show here."),
  ];
}

function changes(before, now, goals) {
  const moved = Object.keys(now).filter((response) => before[response] !== now[response]);
  if (!moved.length) return h("p.hint", "Nothing yet. Your answers take effect as you give them.");
  return moved.map((response) =>
    h(
      "section.change",
      h("h3", promptName(response, goals[response])),
      h("ul.removed", h("li", before[response])),
      h("ul.added", h("li", now[response])),
    ),
  );
}
