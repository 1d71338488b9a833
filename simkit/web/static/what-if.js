// The tab for trying a change beside the rules as they are.

import { SEAT_COLOURS, ask, button, choice, drawn, filePicker, guarded, make, ofGame, table } from "./common.js";

export function variantOf(game) {
  return JSON.parse(sessionStorage.getItem(`variant ${game.name}`)) ?? { set: {}, upload: null };
}

export async function showWhatIf(area, { game, go, policy = "default" }) {
  const variant = variantOf(game);
  const figures = make("section", { id: "figures" });
  let edits = 0;

  async function follow() {
    const edit = ++edits;
    const isCurrent = () => edit === edits && area.isConnected;
    sessionStorage.setItem(`variant ${game.name}`, JSON.stringify(variant));
    figures.replaceChildren(make("p", { className: "quiet" }, "Preparing. The first time, the game has to be compiled."));
    try {
      let now = await ask(ofGame(game, "/what-if"), { players: game.players, policy, ...variant });
      while (isCurrent()) {
        if (now.fault) throw new Error(now.fault);
        if (now.sides) figures.replaceChildren(...results(now));
        if (now.state === "done") return;
        const games = now.sides?.[0].games;
        do {
          await new Promise((resolve) => setTimeout(resolve, 200));
          now = isCurrent() ? await ask("what-if") : now;
        } while (isCurrent() && !now.fault && now.sides?.[0].games === games);
      }
    } catch (error) {
      if (isCurrent()) figures.replaceChildren(make("p", { className: "fault", role: "alert" }, error.message));
    }
  }

  function editor(key, usual, choices = []) {
    const options = typeof usual === "boolean" ? ["true", "false"] : choices;
    const value = String(variant.set[key] ?? usual);
    const input = options.length ? choice(options, value) : make("input", { value, className: typeof usual === "string" ? "words" : "" });
    input.ariaLabel = key;
    input.classList.toggle("changed", key in variant.set);
    input.onchange = () => {
      if (input.value === String(usual)) delete variant.set[key];
      else variant.set[key] = input.value;
      input.classList.toggle("changed", key in variant.set);
      follow();
    };
    return input;
  }

  function sheet({ name, rows }) {
    const columns = Object.keys(rows[0] ?? {}).slice(1);
    const cells = rows.map((row) => [row.name, ...columns.map((column) => editor(`${name}.${row.name}.${column}`, row[column]))]);
    return make("section", {}, make("details", {}, make("summary", {}, `The table ${name}`), table(["name", ...columns], cells)));
  }

  const again = (changes) => {
    sessionStorage.setItem(`variant ${game.name}`, JSON.stringify({ ...variant, ...changes }));
    area.replaceChildren();
    edits++;
    return showWhatIf(area, { game, go, policy });
  };
  const player = choice(game.policies.map((each) => each.name), policy);
  player.onchange = () => go({ policy: player.value });
  const settings = game.settings.map((each) => [each.key, editor(each.key, each.value, each.choices), each.help]);
  const controls = make("section", {},
    make("div", { className: "row" },
      make("label", {}, "Every seat plays ", player),
      button("Undo all changes", () => again({ set: {}, upload: null }))),
    filePicker("Choose or drop a workbook or CSV file:", (upload) => again({ upload })),
    variant.upload && make("p", { className: "changed" }, `The variant uses ${variant.upload.split("/")[1]}, with your edits on top.`));
  const forms = make("div", {}, controls, game.tables.map(sheet),
    settings.length > 0 && make("section", {}, table(["Setting", "Value", "Meaning"], settings)));
  area.append(make("div", { className: "columns even" }, forms, make("div", { className: "side" }, figures)));
  await guarded(follow)();
}

function results(now) {
  const [baseline, variant] = now.sides;
  const verdict = (name, side) => make("p", {}, `${name}: `, make("b", { className: side.verdict }, side.verdict));
  const progress = now.state === "done" ? "" : ", and still playing";
  return [
    make("h2", {}, `${variant.games.toLocaleString("en")} games each${progress}`),
    verdict("As they are", baseline),
    verdict("With your changes", variant),
    make("p", { className: "quiet" }, variant.reason),
    comparison("Share of the wins", baseline.seats, variant.seats, 100),
    comparison("Mean length", baseline.length, variant.length, 1),
    Object.keys(variant.cards).length > 0 && comparison(variant.card_measure, baseline.cards, variant.cards, 100),
    make("p", { className: "quiet" }, `Each ± holds however long you watch. ${now.played_by.join(" ")}`),
    make("p", {}, make("a", { href: "api/what-if/rules.toml", download: "rules.toml" }, "Export as a rule file"), ", or repeat it with:"),
    make("pre", {}, now.command),
  ].filter(Boolean);
}

function comparison(title, before, after, scale) {
  const names = Object.keys({ ...before, ...after });
  const ends = [...Object.values(before), ...Object.values(after)].flatMap((each) => [each.low ?? each.value, each.high ?? each.value]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const across = (value) => 4 + (92 * (value - least)) / (most - least || 1);
  const figure = (each) => {
    if (!each || each.value === null) return "-";
    const reach = each.low === null ? "" : ` ±${(scale * Math.max(each.high - each.value, each.value - each.low)).toFixed(1)}`;
    return `${(scale * each.value).toFixed(1)}${scale === 100 ? "%" : ""}${reach}`;
  };
  const bars = (name) => drawn("svg", { class: "interval", viewBox: "0 0 100 14", "aria-hidden": "true" },
    ...[before[name], after[name]].flatMap((each, side) => {
      if (!each || each.value === null) return [];
      const [y, colour] = [4 + 6 * side, SEAT_COLOURS[side]];
      return [
        drawn("line", { x1: across(each.low ?? each.value), x2: across(each.high ?? each.value), y1: y, y2: y, stroke: colour }),
        drawn("circle", { cx: across(each.value), cy: y, r: 2, fill: colour }),
      ];
    }));
  const headings = ["As they are", "Changed"].map((text, side) => {
    const heading = make("span", {}, text);
    heading.style.color = SEAT_COLOURS[side];
    return heading;
  });
  const rows = names.map((name) => [name, figure(before[name]), figure(after[name]), bars(name)]);
  return table([title, ...headings, ""], rows, ["", "right", "right"]);
}
