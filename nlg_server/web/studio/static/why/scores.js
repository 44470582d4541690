// What counted for and against a sentence, and what was turned down.
import { h } from "../parts/dom.js";
import { badge, bar, foldedList } from "../parts/widgets.js";
import { plainName, signed } from "../parts/words.js";

const MERITS = {
  confirms_new: "Shows that the answer was understood",
  share_of_new_confirmed: "Says back what is new",
  further_new_values: "Says back several new answers",
  old_values_repeated: "Repeats earlier answers",
  extra_questions: "Asks for more than one thing",
  words: "Length",
  statements: "Separate statements",
  questions: "Separate questions",
  repeated_verbs: "Repeats a verb",
  repeated_subjects: "Repeats who or what it is about",
  crowded_question: "Packs a lot into the question",
  stranded_preposition: "Leaves a word such as “to” hanging",
  misleading_pronouns: "Has an “it” that could be misread",
  reordered: "Says things out of your order",
  unlike_conjuncts: "Puts “and” between unlike phrases",
  participle: "Opens with an “-ing” phrase",
  abrupt: "Starts abruptly",
  fragment: "Is not a full sentence",
  designer_weight: "How often you want this wording",
  designer_pattern: "You wrote it whole",
  grammar: "How usual the chosen words are",
  fluency: "How natural it sounds",
  own_words: "Keeps your own words",
};
const SHOWN = 4;
const REASONS = {
  banned: "Banned",
  "below the floor": "Scored too low",
  "pruned by the n-gram": "Sounds less natural",
};

export function scores({ score, explanation }) {
  const terms = Object.entries(explanation.scores).filter(([, value]) => Math.abs(value) >= 0.005);
  const most = Math.max(...terms.map(([, value]) => Math.abs(value)));
  const line = ([name, value]) =>
    h(
      "li",
      h("span.grow", MERITS[name] ?? plainName(name)),
      h("span.chance", signed(value, 2), bar(Math.abs(value) / most, value > 0 ? "accent" : "against")),
    );
  const total = h("li", h("strong.grow", "Total"), h("strong.chance", signed(score, 2), h("span")));
  return h("ul.lines", terms.map(line), total);
}

export function rejected(sentences) {
  const line = ({ text, reason, score }) =>
    h(
      "li",
      h("div", h("p", text), badge([REASONS[reason] ?? reason, score !== null && `: ${signed(score, 2)}`])),
    );
  return foldedList(sentences.map(line), SHOWN, (count) => `${count} more`);
}
