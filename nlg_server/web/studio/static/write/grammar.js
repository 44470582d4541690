// The editor of the grammar: the designer's own rules, and the built-in ones to take over.
import { h } from "../parts/dom.js";
import { RULES } from "../parts/rules.js";
import { badge, button, card, labelled } from "../parts/widgets.js";
import { draft } from "./draft.js";
import { isMapping, noticeSpot, phrasesField, textOf } from "./phrases.js";

export function grammarEditor(grammar, builtIn) {
  const rules = isMapping(grammar) ? grammar : {};
  const own = h("div.rules", Object.entries(rules).map(([name, value]) => rule(name, value)));

  function open(name) {
    const find = () => own.querySelector(`[data-rule="${CSS.escape(name)}"] textarea`);
    if (!find()) {
      own.append(rule(name, builtIn[name] ?? []));
      if (builtIn[name]) draft.set(["grammar", name], builtIn[name]);
    }
    find().focus();
  }
  function add(event) {
    event.preventDefault();
    open(input.value.trim().toUpperCase().replaceAll(" ", "_"));
    input.value = "";
  }
  const input = h("input", {
    required: true,
    pattern: "[A-Za-z][A-Za-z0-9_ ]*",
    title: "Letters, digits and spaces",
    placeholder: "THANKS",
  });
  return [
    card(
      "Your rules",
      "A rule is a name for several ways to say one thing. Write <NAME> in a sentence to use it. " +
        "A rule with no wording left is removed.",
      own,
      noticeSpot(["grammar"]),
      h("form.row", { onsubmit: add }, labelled("Name of a new rule", input), h("button", "Add rule")),
    ),
    card(
      "Built-in rules",
      "The words that the server adds to yours. Change one to change the bot's tone.",
      h(
        "ul.lines",
        Object.entries(builtIn).map(([name, phrases]) =>
          h(
            "li",
            h(
              "div.grow",
              h("p", purpose(name, phrases), " ", h("code.hint", `<${name}>`)),
              h("p.facts", phrases.map((each) => badge(textOf(each)))),
            ),
            button("Change", () => open(name), { kind: "quiet", "aria-label": `Change ${name}` }),
          ),
        ),
      ),
    ),
  ];
}

const purpose = (name, [first]) => RULES[name]?.[1] ?? `Where you write “${textOf(first)}”`;

function rule(name, value) {
  const about = { path: ["grammar", name], value, name, placeholder: "One way to say it" };
  return h("div", { "data-rule": name }, h("code", `<${name}>`), phrasesField(about));
}
