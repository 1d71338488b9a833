// Chooses the game and the tab, which live in the address so that a reload keeps them.

import { ask, choice, guarded, tell } from "./common.js";
import { showPlay } from "./play.js";
import { showPlaytests, showResults } from "./results.js";
import { showWhatIf } from "./what-if.js";

const TABS = { play: showPlay, "what-if": showWhatIf, results: showResults, playtests: showPlaytests };
let files = null;
let shown = 0;

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function go(changes) {
  const parts = Object.entries({ ...address(), ...changes }).filter(([, value]) => value);
  location.hash = new URLSearchParams(parts).toString();
}

async function show() {
  const number = ++shown;
  const { game: name = files.games[0], tab = "play", players = "", ...rest } = address();
  if (!files.games.includes(name) && !files.fault) return go({ game: "", players: "", playthrough: "", policy: "" });
  const picker = (id, values, chosen, onchange) => {
    const select = document.getElementById(id);
    select.replaceChildren(...choice(values, chosen).children);
    select.value = chosen;
    select.onchange = () => onchange(select.value);
  };
  picker("game", files.games, name, (game) => go({ game, players: "", playthrough: "", policy: "" }));
  for (const each of document.querySelectorAll("nav button")) {
    each.onclick = () => go({ tab: each.dataset.tab });
    each.ariaCurrent = each.dataset.tab === tab ? "page" : null;
  }
  const game = await ask(`games/${encodeURIComponent(name)}${players ? `?players=${encodeURIComponent(players)}` : ""}`);
  if (number !== shown) return;
  picker("players", game.player_counts, game.players, (count) => go({ players: count, playthrough: "" }));
  if (!game.policies.some((each) => each.name === rest.policy)) delete rest.policy;
  document.body.classList.toggle("at-the-table", tab === "play" && Boolean(rest.playthrough));
  document.title = `${game.title}: simkit studio`;
  // A tab goes on with its work only while this is on the page.
  const area = document.createElement("div");
  document.getElementById("main").replaceChildren(area);
  await (TABS[tab] ?? showPlay)(area, { game, go, ...rest });
}

async function watchFiles() {
  try {
    const before = files;
    files = await ask("files");
    tell("file-fault", files.fault);
    if (files.stamp !== before?.stamp && !(before && files.fault)) guarded(show)();
  } catch (error) {
    tell("file-fault", error.message);
  }
  setTimeout(watchFiles, 1000);
}

window.onhashchange = guarded(show);
watchFiles();
