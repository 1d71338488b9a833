// The tabs for saved results, and for a log of playtests.

import { ask, button, choice, filePicker, guarded, make, ofGame, page, patiently, pause, progressOf, table, when } from "./common.js";

const fileAddress = (name) => `files/${name.split("/").map(encodeURIComponent).join("/")}`;

export async function showResults(area, { game, go, result }) {
  const effort = choice(["quick", "standard", "deep"], "quick");
  const progress = make("div", { id: "report", role: "status" });
  const saved = make("section");
  let isFollowing = false;
  let running = null;

  function stateOf(report) {
    if (report.state === "running") return [(running = progressOf(report)).element];
    if (report.state === "failed") return [make("p", { className: "fault" }, report.message)];
    return [make("p", {}, report.state === "done" ? `${report.answer} is ready.` : "The report was stopped. The next will go on from there.")];
  }

  async function follow() {
    if (isFollowing) return;
    isFollowing = true;
    let before = null;
    while (area.isConnected) {
      const { results, report } = await ask("results");
      // Drawn again only when it changes, so that the keyboard's focus stays where it is.
      if (JSON.stringify([results, report?.state]) !== before) {
        const rows = results.map((each) => [button(each.name, () => go({ result: each.name })), each.command, when(each.saved_at)]);
        saved.replaceChildren(make("h2", {}, "Saved results"), rows.length ? table(["Folder", "Command", "Saved"], rows) : "There are none yet.");
        progress.replaceChildren(...(report ? stateOf(report) : []));
      }
      before = JSON.stringify([results, report?.state]);
      if (report?.state === "running") running.update(report);
      if (report?.state !== "running") break;
      await pause(700);
    }
    isFollowing = false;
  }

  const begin = async () => {
    await ask(ofGame(game, "/report"), { players: game.players, effort: effort.value });
    await follow();
  };
  const starter = make("section", {},
    make("h2", {}, `A balance report on ${game.title}`),
    make("div", { className: "row" }, make("label", {}, "Effort ", effort), button("Start a report", begin, { className: "main" })),
    progress);
  const opened = make("div");
  area.append(starter, opened, saved);
  guarded(follow)();
  if (result) opened.append(await resultNamed(area, result, go));
}

async function resultNamed(area, name, go) {
  const result = await ask(`result?name=${encodeURIComponent(name)}`);
  const index = make("input", { value: "0", size: 8, inputMode: "numeric" });
  const step = async (number) => {
    const playthrough = await patiently(area, "result/game", { name, index: String(number) });
    if (playthrough) go({ tab: "play", playthrough: playthrough.id, game: playthrough.game, players: "" });
  };
  const notable = Object.entries(result.notable_games).filter(([, number]) => number !== null);
  return make("section", {},
    result.report && make("p", {}, make("a", { href: fileAddress(result.report), target: "_blank" }, "Open the whole report")),
    result.games > 0 && make("div", { className: "row" },
      make("label", {}, "Game number ", index),
      button("Step through it", () => step(index.value)),
      notable.map(([what, number]) => button(what.replace("_", " "), () => step(number)))),
    page(result.page),
    result.pictures.map((picture) => make("img", { src: fileAddress(picture), alt: `A chart of the figures above: ${picture}` })));
}

export async function showPlaytests(area, { game }) {
  const policy = choice(game.policies.map((each) => each.name), "default");
  const answer = make("section", { id: "playtests", hidden: true });
  let upload = null;
  const judge = async (given) => {
    upload = given;
    answer.hidden = true;
    const asked = { upload, policy: policy.value, players: game.players };
    const parts = await patiently(area, ofGame(game, "/playtests"), asked);
    if (!parts || asked.upload !== upload || asked.policy !== policy.value) return;
    answer.replaceChildren(...page(parts));
    answer.hidden = false;
  };
  policy.onchange = guarded(() => upload && judge(upload));
  area.append(make("section", {},
    make("h2", {}, "Do real games look like the simulated ones?"),
    make("p", {}, "Your log can have a row for each game or for each player, with any of these columns: players, winner, scores, length, minutes and version."),
    make("label", { className: "row" }, "Compare with ", policy),
    filePicker("Choose or drop a log:", judge),
    make("p", {}, make("a", { href: `api/${ofGame(game, "/playtests.csv")}`, download: "playtests.csv" }, "Export the games played here"), " as such a log.")),
  answer);
}
