// The tab for trying a change beside the rules as they are.

import { SEAT_COLOURS, ask, button, choice, drawn, fetched, filePicker, following, guarded, make, ofGame, percent, progressOf, table } from "./common.js";
import { mapOfValues } from "./map.js";

export function variantOf(game) {
  return JSON.parse(sessionStorage.getItem(`variant ${game.name}`)) ?? { set: {}, upload: null };
}

export async function showWhatIf(area, { game, go, policy = "default" }) {
  const variant = variantOf(game);
  const figures = make("div", { id: "figures" });
  const status = make("div", { id: "status", role: "status" });
  const asked = () => ({ players: game.players, policy, ...variant });
  let edits = 0;

  // The form has the values of the workbook, if there is one. Should that be faulty, the figures say so.
  const withUpload = ofGame(game, `?${new URLSearchParams({ players: game.players, upload: variant.upload })}`);
  const form = variant.upload ? await ask(withUpload).catch(() => game) : game;

  async function download() {
    const workbook = await (await fetched(ofGame(game, "/variant.xlsx"), asked())).blob();
    make("a", { href: URL.createObjectURL(workbook), download: "variant.xlsx" }).click();
  }

  async function follow() {
    const edit = ++edits;
    const isCurrent = () => edit === edits && figures.isConnected;
    sessionStorage.setItem(`variant ${game.name}`, JSON.stringify(variant));
    figures.replaceChildren();
    try {
      const work = await ask(ofGame(game, "/what-if"), asked());
      const progress = progressOf(work);
      if (isCurrent()) status.replaceChildren(progress.element);
      let drawnAt = null;
      for await (const now of following(work, isCurrent)) {
        progress.update(now);
        const games = now.answer?.sides[1].games;
        if (now.answer && games !== drawnAt) figures.replaceChildren(...results(now.answer, download));
        drawnAt = games;
        if (now.state === "done") status.replaceChildren();
        if (now.state === "cancelled") status.replaceChildren(make("p", {}, "Stopped. ", button("Start again", follow)));
      }
    } catch (error) {
      if (isCurrent()) status.replaceChildren(make("p", { className: "fault", role: "alert" }, error.message));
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
  const settings = form.settings.map((each) => [each.key, editor(each.key, each.value, each.choices), each.help]);
  const controls = make("section", {},
    make("div", { className: "row" },
      make("label", {}, "Every seat plays ", player),
      button("Undo all changes", () => again({ set: {}, upload: null }))),
    filePicker("Choose or drop a workbook or CSV file:", (upload) => again({ upload })),
    variant.upload && make("p", { className: "changed" }, `The variant uses ${variant.upload.split("/")[1]}, with your edits on top.`),
    form.notes.map((note) => make("p", { className: "unsure" }, `Note: ${note}`)));
  const forms = make("div", {}, controls, form.tables.map(sheet),
    settings.length > 0 && make("section", {}, table(["Setting", "Value", "Meaning"], settings)));
  area.append(make("div", { className: "columns even" }, forms, make("div", { className: "side" }, make("section", {}, status, figures))));
  await guarded(follow)();
}

function results(now, download) {
  const [baseline, variant] = now.sides;
  const verdict = (name, side) => make("p", {}, `${name}: `, make("b", { className: side.verdict }, side.verdict));
  return [
    make("h2", {}, `${variant.games.toLocaleString("en")} games each`),
    verdict("As they are", baseline),
    verdict("With your changes", variant),
    make("p", { className: "quiet" }, variant.reason),
    comparison("Share of the wins", baseline.seats, variant.seats, 100),
    comparison("Mean length", baseline.length, variant.length, 1),
    Object.keys(variant.cards).length > 0 && comparison(variant.card_measure, baseline.cards, variant.cards, 100),
    variant.matchups.length > 0 && sideBySide("Each side's share of the wins against each other", now.sides.map((side) => matrix(side.matchups))),
    ...Object.keys(variant.on_maps).map((name) => onMaps(name, now.sides)),
    make("p", { className: "quiet" }, `Each ± holds however long you watch. ${now.played_by.join(" ")}`),
    make("p", {}, button("Export the variant", download), " as a workbook for --rules, or repeat these figures with:"),
    make("pre", {}, now.command),
  ].filter(Boolean);
}

function sideBySide(title, parts) {
  const sides = ["As they are", "Changed"].map((name, side) => make("div", {}, make("p", { className: "quiet" }, name), parts[side]));
  return make("div", {}, make("h3", {}, title), make("div", { className: "pair" }, sides));
}

function matrix(matchups) {
  const sides = [...new Set(matchups.map((each) => each.role))];
  const cell = (role, against) => {
    const found = matchups.find((each) => each.role === role && each.against === against);
    if (!found || found.share === null) return "";
    const reach = found.low === null ? "" : ` ±${Math.ceil(100 * Math.max(found.high - found.share, found.share - found.low))}`;
    return make("span", {}, percent(found.share), make("small", {}, reach));
  };
  return table(["", ...sides], sides.map((role) => [role, ...sides.map((against) => cell(role, against))]), ["", ...sides.map(() => "right")]);
}

function onMaps(name, sides) {
  const both = sides.map((side) => side.on_maps[name]);
  const most = Math.max(...both.flatMap((each) => each?.values ?? []).map(Math.abs));
  return sideBySide(`${name}: ${both[1].help}`, both.map((each) => (each ? mapOfValues(each.map, each.values, most) : "")));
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
