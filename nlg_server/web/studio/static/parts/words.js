// Names and numbers as a designer would say them.

export const spaced = (name) => name.replaceAll("_", " ");

export const plainName = (name) => spaced(name).replace(/^./u, (first) => first.toUpperCase());

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) =>
  share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;

export function signed(value, digits = 1) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) ? `${value < 0 ? "−" : "+"}${size}` : size;
}

export const when = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

export const listed = (items) => new Intl.ListFormat("en").format(items);

export function valueText(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value);
}

export function promptName(response, goal) {
  if (goal?.[1] === "request") return `Ask for ${listed(goal[2].map(spaced))}`;
  return plainName(response.replace(/^utter_/, ""));
}

/** Each way of joining two sentences: its name, and what it does. */
export const JOINS = {
  stop: ["Keep apart", "Leaves them as two sentences."],
  conjoin: ["Join with “and”", "Puts “and” between them."],
  share_subject: ["Say who once", "Both are about the same one, who is named once."],
  share_verb: ["Say the verb once", "Both use the same verb, so they fold into one."],
  share_noun: ["Name the thing once", "Both describe the same thing, which is named once."],
  merge_subjects: ["Speak of both at once", "The same is said of two, so it is said once."],
  cover_verbs: ["One verb for both", "A single verb can say what the two did."],
  acknowledge: ["Acknowledge briefly", "Says the answer back in a few words, then goes on."],
};
