// The tab for playing a game, or stepping through one that is over.

import { SEAT_COLOURS, ask, button, choice, drawn, guarded, make, ofGame, patiently, percent, table, when } from "./common.js";
import { variantOf } from "./what-if.js";

export async function showPlay(area, { game, go, playthrough }) {
  if (!playthrough) return showSetUp(area, game, go);
  const leave = button("Other games", () => go({ playthrough: "" }));
  area.append(leave);
  const table = new Table(area, `playthroughs/${encodeURIComponent(playthrough)}`, leave);
  table.show(await patiently(ask(table.path)));
}

async function showSetUp(area, game, go) {
  const names = ["person", ...game.policies.map((policy) => policy.name)];
  const seats = Array.from({ length: game.players }, (_, seat) => choice(names, seat ? "default" : "person"));
  const variant = variantOf(game);
  const hasVariant = Object.keys(variant.set).length > 0 || Boolean(variant.upload);
  const useVariant = make("input", { type: "checkbox" });
  const begin = async () => {
    const wanted = { seats: seats.map((seat) => seat.value), ...(useVariant.checked ? variant : {}) };
    go({ playthrough: (await patiently(ask(ofGame(game, "/playthroughs"), wanted))).id });
  };
  const form = make("section", {},
    make("h2", {}, game.title),
    make("p", {}, game.help),
    make("div", { className: "row" }, seats.map((seat, place) => make("label", {}, `Seat ${place + 1} `, seat))),
    hasVariant && make("label", { className: "row" }, useVariant, "Play with the changes from What if"),
    button("Start a game", begin, { className: "main" }),
    make("details", {}, make("summary", {}, "How the policies play"),
      table(["Policy", "How it plays"], game.policies.map((policy) => [policy.name, policy.help]))));
  area.append(form);
  const rows = (await ask(ofGame(game, "/playthroughs"))).map((each) => [
    when(each.saved_at),
    String(each.players),
    String(each.turn),
    button(each.is_over ? "Look back" : "Go on", () => go({ playthrough: each.id })),
  ]);
  if (rows.length) area.append(make("section", {}, make("h2", {}, "Your games"), table(["Last move", "Players", "Length", ""], rows)));
}

function isDark(colour) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue < 130;
}

function piece(given, depth) {
  const isToken = depth > 1 && !given.text && !given.holds.length;
  const element = make("div", { className: isToken ? "piece token" : "piece" },
    make("span", { className: "name" }, given.name),
    given.count !== null && make("span", { className: "count" }, String(given.count)),
    given.text !== "" && make("div", { className: "text" }, given.text),
    given.holds.length > 0 && make("div", { className: "pieces" }, given.holds.map((each) => piece(each, depth + 1))));
  if (CSS.supports("color", given.colour)) {
    element.style.backgroundColor = given.colour;
    element.style.color = isDark(given.colour) ? "#fff" : "#1c2126";
  }
  return element;
}

function board(now) {
  if (now.picture) return [make("section", {}, make("pre", { className: "picture" }, now.picture))];
  return now.board.map((each) => make("section", {},
    make("h2", {}, each.name, " ", make("span", { className: "quiet" }, each.text)),
    make("div", { className: "pieces" }, each.holds.map((inner) => piece(inner, 1)))));
}

class Table {
  constructor(area, path, leave) {
    Object.assign(this, { area, path, leave, curve: null });
  }

  show(now) {
    const focused = document.activeElement?.id;
    this.now = now;
    this.chanceCells = now.players.map(() => make("span"));
    const log = make("ul", { className: "log", tabIndex: 0, ariaLabel: "What has happened" },
      now.log.map((line) => make("li", { className: line.is_new ? "new" : "" }, line.text)));
    const side = make("div", { className: "side" },
      make("section", {}, now.is_live ? this.moves() : this.stepper()),
      make("section", {}, this.seats()),
      make("section", {}, make("h2", {}, "Log"), log));
    this.area.replaceChildren(make("div", { className: "columns" }, make("div", { id: "board" }, board(now)), side));
    log.scrollTop = log.scrollHeight;
    const first = now.is_live ? this.area.querySelector(".moves button") : document.getElementById(focused || "moment");
    first?.focus({ preventScroll: true });
    if (now.is_live) guarded(() => this.showChances())();
  }

  async act(action, more = {}) {
    this.curve = null;
    this.show(await patiently(ask(`${this.path}/${action}`, { moment: this.now.last_moment, ...more })));
  }

  moves() {
    const buttons = this.now.moves.map((text, place) => button(text, () => this.act("move", { choice: place })));
    const said = make("span", { className: "quiet", role: "status" });
    const hint = async () => {
      const answer = await patiently(ask(`${this.path}/hint`));
      buttons[answer.choice].classList.add("hinted");
      buttons[answer.choice].focus();
      said.textContent = `${answer.policy} ${this.now.moves[answer.choice]}.`;
    };
    return [
      make("h2", {}, `${this.now.turn}: seat ${this.now.seat + 1} to choose`),
      make("div", { className: "moves" }, buttons),
      make("div", { className: "row" }, button("Hint", hint), this.undo(), this.leave, said),
    ];
  }

  undo() {
    return button("Undo", () => this.act("undo"), { disabled: !this.now.can_undo });
  }

  stepper() {
    const { now } = this;
    const look = guarded(async (moment, seat) => this.show(await ask(`${this.path}?moment=${moment}&seat=${seat}`)));
    const slider = make("input", { type: "range", id: "moment", min: 0, max: now.last_moment, ariaLabel: "Move" });
    slider.value = now.moment;
    slider.onchange = () => look(slider.value, now.seat);
    const viewer = choice(now.players.map((_, seat) => seat + 1), now.seat + 1, { id: "viewer" });
    viewer.onchange = () => look(now.moment, viewer.value - 1);
    const chart = make("div", { className: "quiet" }, "Working out the chances…");
    this.curve ??= ask(`${this.path}/curve`);
    guarded(async () => chart.replaceChildren(...this.chart(await this.curve)))();
    return [
      make("h2", { id: "ending" }, now.ending ?? now.turn),
      chart,
      slider,
      make("div", { className: "row" },
        button("Back", () => look(now.moment - 1, now.seat), { id: "back", disabled: now.moment === 0 }),
        button("Next", () => look(now.moment + 1, now.seat), { id: "next", disabled: now.moment === now.last_moment }),
        make("label", {}, "As seat ", viewer)),
      make("div", { className: "row" }, now.can_undo && this.undo(), this.leave),
    ];
  }

  chart(points) {
    const across = (moment) => 28 + (268 * moment) / Math.max(1, this.now.last_moment);
    const up = (share) => 104 - 96 * share;
    const svg = drawn("svg", { viewBox: "0 0 300 112", role: "img", "aria-label": "Each seat's chance of winning" });
    for (const share of [0, 0.5, 1]) {
      svg.append(drawn("line", { x1: 28, x2: 296, y1: up(share), y2: up(share), stroke: "#dde2e6" }));
      svg.append(drawn("text", { x: 25, y: up(share) + 3, "font-size": 9, "text-anchor": "end" }, percent(share)));
    }
    this.now.players.forEach((_, seat) => {
      const line = points.map((point) => `${across(point.moment)},${up(point.shares[seat])}`).join(" ");
      svg.append(drawn("polyline", { points: line, fill: "none", stroke: SEAT_COLOURS[seat], "stroke-width": 1.8 }));
    });
    const here = across(this.now.moment);
    svg.append(drawn("line", { x1: here, x2: here, y1: 4, y2: 108, stroke: "#1c2126", "stroke-dasharray": "3 2" }));
    const fewest = Math.min(...points.slice(0, -1).map((point) => point.games));
    return [svg, `Each seat's chance of winning, from ${fewest} or more games played on from each point.`];
  }

  seats() {
    const { now } = this;
    const rows = now.players.map((player, seat) => {
      const mark = make("span", { ariaHidden: "true" }, "● ");
      mark.style.color = SEAT_COLOURS[seat];
      return [[mark, String(seat + 1)], player, now.scores ? String(now.scores[seat]) : "hidden", this.chanceCells[seat]];
    });
    this.chanceNote = make("p", { className: "quiet" });
    const unit = now.score_unit[0].toUpperCase() + now.score_unit.slice(1);
    return [table(["Seat", "Player", unit, now.is_live ? "Chance" : ""], rows, ["", "", "right", "right"]), this.chanceNote];
  }

  // After a pause, so that someone who plays quickly is not kept waiting for it.
  async showChances() {
    const { now } = this;
    await new Promise((resolve) => setTimeout(resolve, 400));
    if (now !== this.now || !this.area.isConnected) return;
    const chances = await ask(`${this.path}/chances`);
    if (now !== this.now) return;
    chances.shares.forEach((share, seat) => (this.chanceCells[seat].textContent = percent(share)));
    const reach = Math.ceil(98 / Math.sqrt(chances.games));
    this.chanceNote.textContent = `If bots played on from what you can see, to within ${reach} points.`;
  }
}
