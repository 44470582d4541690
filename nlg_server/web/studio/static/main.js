// Shows the page that the address names. A page is a module with `title` and `show(context)`.
import { api } from "./parts/api.js";
import { fill, h } from "./parts/dom.js";
import { toast } from "./parts/toast.js";
import { banner, button, empty } from "./parts/widgets.js";

const main = document.querySelector("main");
const links = [...document.querySelectorAll(".masthead nav a")];
let visit = new AbortController();
let shownName;
let shownAddress;

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [path, query] = location.hash.split("?");
  const current = links.find((link) => link.hash === path) ?? links[0];
  const name = current.hash.slice(2);
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  main.ariaBusy = "true";
  let content;
  try {
    const [page, bot] = await Promise.all([import(`./${name}/page.js`), api.get("/studio")]);
    document.title = `${page.title} · NLG Studio`;
    document.querySelector("#config-name").textContent = bot.config ?? "";
    const context = { bot, query: new URLSearchParams(query), signal };
    const hasWork = Object.keys(bot.tasks).length || (bot.config && name === "write");
    content = [refusal(bot), hasWork ? await page.show(context) : gettingStarted(page, bot)];
  } catch (error) {
    content = empty("This page could not be loaded", error.message, button("Try again", route));
  }
  if (signal.aborted) return;
  const focused = document.activeElement?.dataset.key;
  fill(main, content);
  main.ariaBusy = null;
  if (name === shownName) main.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  else if (shownName) main.focus({ preventScroll: true });
  if (name !== shownName) scrollTo(0, 0);
  // A page that is drawn again at the same address leaves the keyboard where it was.
  if (location.hash !== shownAddress) main.querySelector("[data-first]")?.focus();
  [shownName, shownAddress] = [name, location.hash];
}

function refusal(bot) {
  const message = "The saved files have an error, so customers still hear the last good version.";
  return bot.refusal && banner("error", message, h("pre", bot.refusal));
}

function gettingStarted(page, bot) {
  const domain = bot.domain_files.length === 1 ? bot.domain_files[0] : "DOMAIN";
  const commands = `nlg-server init -d ${domain} -o nlg.yml\nnlg-server serve -c nlg.yml`;
  const how = bot.config
    ? ["The config has no tasks yet.", h("a.button", { href: "#/write" }, "Go to Write")]
    : [
        `This server gives your bot's ${bot.canned_responses} canned responses as they are. ` +
          "Draft sentences from its forms, and start it again with them:",
        h("pre", commands),
      ];
  return [h("header.page-head", h("h1", page.title)), empty("No sentences to work on yet", ...how)];
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  if (!event.reason?.isFromApi) return;
  event.preventDefault();
  toast(event.reason.message, "error");
});
document.querySelector("#skip").addEventListener("click", () => main.focus());
route();
