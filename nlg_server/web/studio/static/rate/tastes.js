// What the preference model has picked up, in plain words.
import { JOINS, plainName, spaced } from "../parts/words.js";

const NAMED = {
  "content:some value": "Saying an answer back",
  "content:no value": "Just asking, with nothing said back",
  "amount:values": "Saying more answers back",
  "amount:old values": "Repeating earlier answers",
  "length:ten more words": "Longer prompts",
  "shape:contraction": "Short forms such as “you're”",
  "form:opener": "An opener such as “Okay”",
  "form:fragment": "A few words in place of a full sentence",
  "form:participle": "Opening with an “-ing” phrase",
  "form:extra_questions": "Asking for two things at once",
  "form:pattern": "Your whole prompts",
};
const RULES = [
  [/^content:values over (\d+)/, (n) => `Saying back ${Number(n) + 1} or more answers`],
  [/^content:old values/, () => "Repeating earlier answers"],
  [/^content:new values left out/, () => "Leaving a new answer unconfirmed"],
  [/^shape:(\w+) over (\d+)/, (things, n) => `${Number(n) + 1} or more ${things}`],
  [/^slot:(.*)/, (slot) => `Saying back the ${spaced(slot)}`],
  [/^opens:(.*)/, (word) => `Starting with “${word}”`],
  [/^(?:word|pair):(.*)/, (words) => `“${words}”`],
  [/^form:(.*)/, (join) => JOINS[join]?.[0] ?? plainName(join)],
];

function described(feature) {
  const [form, say] = RULES.find(([each]) => each.test(feature)) ?? [/(.*)/, plainName];
  return NAMED[feature] ?? say(...feature.match(form).slice(1));
}

export const tastes = (weights) => [...new Set(Object.keys(weights).map(described))];
