// Compare: A/B tests of generated prompts against the canned ones.
import { api } from "../parts/api.js";
import { ask } from "../parts/dialog.js";
import { h, refill } from "../parts/dom.js";
import { address, badge, button, card, pageHead } from "../parts/widgets.js";
import { listed, percent, plainName, when } from "../parts/words.js";
import { figures, headline } from "./report.js";
import { startingForm } from "./starting.js";

export const title = "Compare";

const POLL_MILLISECONDS = 5000;
const KEEPING = [
  ["", "What they heard before the test"],
  ["generated", "Generated prompts"],
  ["canned", "Canned prompts"],
];

const pathOf = ({ name }) => `/experiments/${encodeURIComponent(name)}`;

export async function show({ bot, query, signal }) {
  const reports = await api.get("/experiments");
  const chosen = query.has("new") ? null : (reports.find(({ name }) => name === query.get("test")) ?? reports[0]);
  const lead = "Find out whether generated prompts get more customers to the end than canned ones.";
  const another = h("a.button", { href: address("compare", { new: 1 }) }, "New test");
  return [
    pageHead(title, lead, chosen && another),
    h(
      "div.columns.side-first",
      card("Tests", !reports.length && "None yet. Start one, and its verdict will appear here.", list(reports, chosen)),
      chosen ? shown(chosen, bot, signal) : startingForm(Object.keys(bot.tasks)),
    ),
  ];
}

function list(reports, chosen) {
  function entry(report) {
    const href = address("compare", { test: report.name });
    return h(
      "a.option",
      { href, "aria-current": report === chosen ? "true" : null, "data-key": href },
      h("span.grow", h("strong", report.name), h("p.hint", headline(report))),
      report.status === "running" ? badge("Running", "good") : badge("Stopped"),
    );
  }
  return reports.length > 0 && h("nav", { "aria-label": "Tests" }, reports.map(entry));
}

function shown(report, bot, signal) {
  const isRunning = report.status === "running";
  const content = h("div.stack", figures(report, bot.goals));
  let seen = report;
  async function update() {
    const now = await api.get(pathOf(report));
    if (now.status !== seen.status || headline(now) !== headline(seen)) {
      if (!signal.aborted && !document.querySelector("dialog")) dispatchEvent(new Event("hashchange"));
    } else if (JSON.stringify(now.arms) !== JSON.stringify(seen.arms)) {
      refill(content, figures((seen = now), bot.goals));
    }
  }
  const timer = setInterval(() => {
    if (signal.aborted || !isRunning) clearInterval(timer);
    else if (!document.hidden) update().catch(() => {}); // The last figures stay through an outage.
  }, POLL_MILLISECONDS);
  const csv = { href: `/api${pathOf(report)}?format=csv`, download: `${report.name}.csv` };
  return h(
    "div.stack",
    h(
      "header.spread",
      h("div", h("h2", report.name), h("p.hint", terms(report))),
      h(
        "div.tools",
        h("a.button", csv, "Download CSV"),
        button(isRunning ? "Stop the test" : "Choose what to keep", () => stop(seen)),
      ),
    ),
    content,
  );
}

function terms({ started_at: start, stopped_at: end, share, tasks, channels, frozen, kept }) {
  return [
    end ? `${when(start)} to ${when(end)}` : `Since ${when(start)}`,
    `${percent(share)} generated`,
    listed(tasks.map(plainName)) || "All tasks",
    listed(channels),
    frozen && "Wording held still",
    kept && `Kept the ${kept} prompts`,
  ].filter(Boolean).join(" · ");
}

async function stop(report) {
  const isRunning = report.status === "running";
  let keep = report.kept ?? (report.reason ? "" : report.verdict);
  // What has been kept can be exchanged, but not taken back.
  const options = KEEPING.filter(([value]) => value || !report.kept).map(([value, label]) =>
    h(
      "label.option",
      h("input", { type: "radio", name: "keep", checked: value === keep, onchange: () => (keep = value) }),
      label,
    ),
  );
  const question = h("fieldset", h("legend", "From now on, customers hear"), options);
  const heading = isRunning ? `Stop “${report.name}”?` : "What to keep";
  if (!(await ask(heading, question, { yes: isRunning ? "Stop" : "Keep" }))) return;
  await api.post(`${pathOf(report)}/stop`, { keep: keep || null });
  dispatchEvent(new Event("hashchange"));
}
