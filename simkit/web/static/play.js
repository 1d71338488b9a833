// The tab for playing a game, or stepping through one that is over.

import { SEAT_COLOURS, ask, button, choice, drawn, guarded, make, ofGame, patiently, pause, percent, table, when } from "./common.js";
import { boardOf, fit, markLegal, plain } from "./board.js";
import { variantOf } from "./what-if.js";

const FEWEST_FOR_A_CHANCE = 20; // games played out

export async function showPlay(area, { game, go, playthrough }) {
  if (!playthrough) return showSetUp(area, game, go);
  const leave = button("Other games", () => go({ playthrough: "" }));
  area.append(leave);
  const table = new Table(area, `playthroughs/${encodeURIComponent(playthrough)}`, leave);
  const now = await patiently(area, `${table.path}/open`);
  if (now) table.show(now);
  window.onresize = () => area.querySelector("#board") && fit(area.querySelector("#board"));
}

async function showSetUp(area, game, go) {
  const names = ["person", ...game.policies.map((policy) => policy.name)];
  const seats = Array.from({ length: game.players }, (_, seat) => choice(names, seat ? "default" : "person"));
  const variant = variantOf(game);
  const hasVariant = Object.keys(variant.set).length > 0 || Boolean(variant.upload);
  const useVariant = make("input", { type: "checkbox" });
  const begin = async () => {
    const wanted = { seats: seats.map((seat) => seat.value), ...(useVariant.checked ? variant : {}) };
    start.disabled = true;
    const begun = await patiently(area, ofGame(game, "/playthroughs"), wanted).finally(() => (start.disabled = false));
    if (begun) go({ playthrough: begun.id });
  };
  const start = button("Start a game", begin, { className: "main" });
  const form = make("section", {},
    make("h2", {}, game.title),
    make("p", {}, game.help),
    make("div", { className: "row" }, seats.map((seat, place) => make("label", {}, `Seat ${place + 1} `, seat))),
    hasVariant && make("label", { className: "row" }, useVariant, "Play with the changes from What if"),
    start,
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

// The second click of a double click, or a key that is held down, would land on the next question.
const isARepeat = (event) => event.detail > 1 || event.repeat;

class Table {
  constructor(area, path, leave) {
    Object.assign(this, { area, path, leave, curve: null, isWaiting: false });
  }

  show(now) {
    this.now = now;
    if (now.hand_over !== undefined) return this.showHandOver();
    const focused = document.activeElement?.id;
    this.chanceCells = now.players.map(() => make("span"));
    this.board = boardOf(now);
    const log = make("ul", { className: "log", tabIndex: 0, ariaLabel: "What has happened" },
      now.log.map((line) => make("li", { className: line.is_new ? "new" : "" }, line.text)));
    const side = make("div", { className: "panel" },
      make("section", { className: "asking" }, now.note && make("p", { className: "unsure" }, now.note), now.is_live ? this.question() : this.stepper()),
      make("section", { className: "scores" }, this.seats()),
      make("section", { className: "history" }, log));
    this.area.replaceChildren(make("div", { className: "table" }, this.board, side));
    if (now.is_live) this.offer([]);
    else document.getElementById(focused || "moment")?.focus({ preventScroll: true });
    fit(this.board);
    new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
    if (now.is_live) guarded(() => this.showChances())();
  }

  showHandOver() {
    const seat = this.now.hand_over + 1;
    const ready = button(`I am seat ${seat}`, (event) => this.act("take-over", event), { className: "main", id: "take-over" });
    this.area.replaceChildren(make("section", { className: "table hand-over" },
      make("h2", {}, `Pass the screen to seat ${seat}`), make("div", { className: "row" }, ready, this.leave)));
    ready.focus();
  }

  async act(action, event, more = {}) {
    if (this.isWaiting || isARepeat(event)) return;
    Object.assign(this, { curve: null, isWaiting: true });
    try {
      this.show(await ask(`${this.path}/${action}`, { moment: this.now.last_moment, ...more }));
    } finally {
      this.isWaiting = false;
    }
  }

  question() {
    const { now } = this;
    this.list = make("div", { className: "moves" });
    this.list.onkeydown = (event) => {
      const next = { ArrowDown: "nextSibling", ArrowRight: "nextSibling", ArrowUp: "previousSibling", ArrowLeft: "previousSibling" }[event.key];
      if (next) event.target[next]?.focus();
      if (event.key === "Escape") this.offer([]);
      if (next || (event.key === "Enter" && event.repeat)) event.preventDefault();
    };
    const said = make("span", { className: "quiet", role: "status" });
    const hint = async () => {
      const answer = await ask(`${this.path}/hint`);
      if (now !== this.now) return;
      this.offer([]);
      this.list.children[answer.choice].classList.add("hinted");
      this.list.children[answer.choice].focus();
      said.textContent = `${answer.policy} ${now.moves[answer.choice].text}.`;
    };
    return [
      make("h2", { id: "question" }, make("span", { className: "quiet" }, `${now.turn}, seat ${now.seat + 1}. `), now.question),
      this.list,
      make("div", { className: "row" }, button("Hint", hint), this.undo(), this.leave, said),
    ];
  }

  // The moves that name all the things chosen so far. A click on the board narrows them down to one.
  offer(chosen) {
    const numbered = this.now.moves.map((move, choice) => ({ choice, text: move.text, things: move.things.map(plain) }));
    const naming = (things) => numbered.filter((move) => things.every((thing) => move.things.includes(thing)));
    const moves = naming(chosen);
    const choose = guarded((thing, event) => {
      const left = naming([...chosen, thing]);
      return left.length === 1 ? this.act("move", event, { choice: left[0].choice }) : this.offer([...chosen, thing]);
    });
    markLegal(this.board, moves.flatMap((move) => move.things).filter((thing) => !chosen.includes(thing)), chosen, choose);
    this.list.replaceChildren(...moves.map(({ text, choice }) => button(text, (event) => this.act("move", event, { choice }))));
    if (chosen.length) this.list.append(button("all moves", () => this.offer([]), { className: "back" }));
    this.list.firstChild.focus({ preventScroll: true });
  }

  undo() {
    return button("Undo", (event) => this.act("undo", event), { disabled: !this.now.can_undo });
  }

  stepper() {
    const { now } = this;
    if (now.is_frozen) return [make("h2", { id: "ending" }, now.ending), this.leave];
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
      return [make("span", {}, mark, String(seat + 1)), player, now.scores ? String(now.scores[seat]) : "hidden", this.chanceCells[seat]];
    });
    this.chanceNote = make("p", { className: "quiet" });
    const unit = now.score_unit[0].toUpperCase() + now.score_unit.slice(1);
    return [table(["Seat", "Player", unit, now.is_live ? "Chance" : ""], rows, ["", "", "right", "right"]), this.chanceNote];
  }

  // After a pause, so that someone who plays quickly is not kept waiting for it.
  async showChances() {
    const { now } = this;
    await pause(400);
    if (now !== this.now || !this.area.isConnected) return;
    const chances = await ask(`${this.path}/chances`).catch(() => null); // a move may have overtaken it
    if (!chances || now !== this.now || chances.games < FEWEST_FOR_A_CHANCE) return;
    chances.shares.forEach((share, seat) => (this.chanceCells[seat].textContent = percent(share)));
    const reach = Math.ceil(98 / Math.sqrt(chances.games));
    this.chanceNote.textContent = `If bots played on from what you can see, to within ${reach} points.`;
  }
}
