// A test's verdict and figures.
import { chart } from "../parts/chart.js";
import { h } from "../parts/dom.js";
import { address, bar, card, table, withCode } from "../parts/widgets.js";
import { counted, number, percent, promptName, signed } from "../parts/words.js";

const ARMS = ["generated", "canned"];
const HEADLINES = {
  generated: "Generated prompts do better",
  canned: "Canned prompts do better",
  no_conversations: "Waiting for the first customers",
  too_few_conversations: "Too early to tell",
  sample_ratio_mismatch: "The split is off, so the figures cannot be trusted",
  no_completions: "Nobody has been seen to finish",
  borderline: "One side leads, but it is too early to be sure",
  no_clear_difference: "No clear difference yet",
  negligible_difference: "Both do about as well",
};
// For these the server's own sentence gives the remedy.
const FAULTS = ["sample_ratio_mismatch", "no_completions"];
const MEASURES = {
  turns_to_complete: "Turns to finish",
  reasks: "Questions asked again",
  fallbacks: "Answers not understood",
  feedback: "Feedback, 0 to 10",
};

const points = (share) => 100 * Math.max(-1, Math.min(1, share));

/** Rounded outwards, so that a range which takes in zero never reads as a win. */
function likelyRange({ low, high }) {
  const [from, to] = [Math.floor(points(low)), Math.ceil(points(high))];
  if (from >= 0) return `${from} to ${to} more`;
  return to <= 0 ? `${-to} to ${-from} fewer` : `between ${-from} fewer and ${to} more`;
}

export const headline = (report) => HEADLINES[report.reason ?? report.verdict] ?? "Undecided";

export function figures(report, goals) {
  const hasTraffic = ARMS.some((arm) => report.arms[arm].conversations);
  return [
    h(`section.card.verdict.${report.verdict}`, h("h2", headline(report)), explanation(report)),
    report.history.length > 1 && overTime(report.history),
    hasTraffic && sideBySide(report),
    report.prompts.length > 0 && dropOut(report.prompts, goals),
  ];
}

function explanation({ reason, sentence, arms, effects: { completion }, needed }) {
  if (FAULTS.includes(reason)) return h("p", withCode(sentence));
  const days = needed?.days ? `, or ${counted(Math.ceil(needed.days), "day")} at this pace,` : "";
  return [
    completion
      ? h(
          "p",
          `${percent(arms.generated.completion)} finished with generated prompts, and `,
          `${percent(arms.canned.completion)} with canned ones. Of every 100 customers, `,
          `very likely ${likelyRange(completion)} finish with generated prompts.`,
        )
      : h("p", "A conversation counts once it reaches a prompt that can be generated."),
    needed &&
      h(
        "p.hint",
        `About ${number(needed.conversations)} more conversations${days} would probably show `,
        `a difference of ${Math.round(100 * needed.to_detect)} in 100.`,
      ),
  ];
}

function overTime(history) {
  const band = history.map(({ conversations, effect }) => [conversations, points(effect.low), points(effect.high)]);
  const estimates = history.map(({ conversations, effect }) => [conversations, points(effect.estimate)]);
  const title = "The lead over time";
  return card(
    title,
    "How many more in 100 finish with generated prompts. There is a winner once the band is clear of zero.",
    chart({
      title,
      xName: "Conversations so far",
      lines: [{ name: "Best guess", points: estimates }],
      band,
      bandName: "Likely range (95%)",
      range: [Math.min(0, ...band.map(([, low]) => low)), Math.max(0, ...band.map(([, , high]) => high))],
      yText: (y) => signed(y, Number.isInteger(y) ? 0 : 1),
      zero: true,
    }),
  );
}

function sideBySide({ arms, effects }) {
  function row(label, key, text, gap) {
    const effect = effects[key];
    return [
      label,
      ...ARMS.map((arm) => (arms[arm][key] === null ? "–" : text(arms[arm][key]))),
      effect ? [gap(effect.estimate), h("span.hint", ` (${gap(effect.low)} to ${gap(effect.high)})`)] : "–",
    ];
  }
  return card(
    "Side by side",
    "Only finishing decides the verdict. The rest are averages for a conversation.",
    table(
      ["", "Generated", "Canned", "Difference (likely range)"],
      [
        row("Conversations", "conversations", number),
        row(h("strong", "Finished"), "completion", percent, (gap) => signed(points(gap))),
        ...Object.entries(MEASURES).map(([key, label]) =>
          row(label, key, (mean) => mean.toFixed(2), (gap) => signed(gap, 2)),
        ),
      ],
    ),
  );
}

function dropOut(prompts, goals) {
  const worst = Math.max(0.01, ...prompts.flatMap(({ arms }) => ARMS.map((arm) => arms[arm].rate ?? 0)));
  const cell = ({ rate, left, reached }) =>
    rate === null
      ? "–"
      : h("span.chance", percent(rate), bar(rate / worst, "against"), h("span.hint", `${left} of ${reached}`));
  function row({ response, arms }) {
    const goal = goals[response];
    const name = promptName(response, goal);
    const href = goal && address("write", { task: goal[0], slot: goal[2][0], response });
    return [goal ? h("a", { href }, name) : name, ...ARMS.map((arm) => cell(arms[arm]))];
  }
  return card(
    "Where customers stop",
    "Of those who heard a prompt, how many went no further. Conversations still under way count too.",
    table(["Prompt", "Generated", "Canned"], prompts.map(row)),
  );
}
