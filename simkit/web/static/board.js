// Draws the position, and lets a person choose a move by the things on it.

import { SEAT_COLOURS, make } from "./common.js";
import { mapInPlay } from "./map.js";

const SMALLEST_ZOOM = 0.58; // below which text cannot be read, so the board scrolls instead

export const plain = (name) => name.toLowerCase().replaceAll("_", " ");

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
  element.dataset.thing = given.thing ?? given.name;
  element.title = given.text;
  // A finger cannot hover.
  element.onpointerup = (event) => {
    element.classList.toggle("opened");
    if (given.text) event.stopPropagation(); // or what holds it would close
  };
  if (CSS.supports("color", given.colour)) {
    element.style.backgroundColor = given.colour;
    element.style.color = isDark(given.colour) ? "#fff" : "#1c2126";
  }
  return element;
}

function area(given, seat) {
  const heading = make("h2", {}, given.name, " ", make("span", { className: "quiet" }, given.text));
  const section = make("section", {}, heading, make("div", { className: "pieces" }, given.holds.map((inner) => piece(inner, 1))));
  const owner = given.name.match(/^Seat (\d+)/)?.[1];
  if (owner) {
    section.style.borderLeft = `5px solid ${SEAT_COLOURS[owner - 1]}`;
    section.classList.add(owner - 1 === seat ? "mine" : "theirs");
    heading.dataset.thing = `seat ${owner}`;
  }
  return section;
}

function mapArea(map) {
  const { picture, key } = mapInPlay(map);
  const entries = key.map(({ text, tint }) => {
    const entry = make("span", {}, text);
    entry.style.backgroundColor = tint;
    return entry;
  });
  return make("section", { className: "map-area" }, picture, make("div", { className: "key" }, entries));
}

export function boardOf(now) {
  const areas = now.picture
    ? [make("section", {}, make("pre", { className: "picture" }, now.picture))]
    : now.board.map((each) => area(each, now.seat));
  return make("div", { id: "board", className: now.maps.length ? "with-map" : "" },
    now.maps.map(mapArea), make("div", { className: "shelf", tabIndex: 0, ariaLabel: "The table" }, make("div", { className: "areas" }, areas)));
}

// Shrinks the pieces until all are in sight. If need be, cards that cannot be chosen show only their names, and
// then so do larger pieces. A tap opens one.
export function fit(board) {
  const shelf = board.querySelector(".shelf");
  for (const [manner, smallest] of [["", 0.75], ["brief", SMALLEST_ZOOM], ["brief folded", SMALLEST_ZOOM]]) {
    shelf.className = `shelf ${manner}`;
    for (let zoom = 1; zoom >= smallest; zoom -= 0.04) {
      shelf.firstChild.style.zoom = zoom;
      if (shelf.scrollHeight <= shelf.clientHeight) return;
    }
  }
  shelf.querySelector(".legal")?.scrollIntoView({ block: "nearest" });
}

// The elements that stand for these names. A card may lie in a hand and in a market too, so each name is
// looked for in the one group that has most of them, which is where the question's options lie.
function elementsFor(board, names) {
  const groups = Map.groupBy(board.querySelectorAll("[data-thing]"), (element) => element.parentNode);
  const [left, found] = [new Set(names), []];
  const wanted = (elements) => elements.filter((element) => left.has(plain(element.dataset.thing)));
  const worth = ([parent, elements]) => {
    const preference = parent.closest(".mine, .map") ? 0.5 : parent.closest(".theirs") ? -0.5 : 0;
    return wanted(elements).length && wanted(elements).length + preference - elements.length / 1000;
  };
  while (left.size) {
    const best = [...groups].reduce((one, other) => (worth(other) > worth(one) ? other : one), [board, []]);
    const elements = wanted(best[1]);
    if (!elements.length) break;
    found.push(...elements);
    for (const element of elements) left.delete(plain(element.dataset.thing));
  }
  return found;
}

export function markLegal(board, names, chosen, choose) {
  for (const element of board.querySelectorAll(".legal, .chosen")) {
    element.classList.remove("legal", "chosen");
    Object.assign(element, { onclick: null, onkeydown: null, role: null }).removeAttribute("tabindex");
  }
  for (const element of elementsFor(board, chosen)) element.classList.add("chosen");
  for (const element of elementsFor(board, names)) {
    const pick = (event) => {
      event.stopPropagation();
      choose(plain(element.dataset.thing), event);
    };
    element.classList.add("legal");
    Object.assign(element, { role: "button", tabIndex: 0, onclick: pick });
    element.onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), pick(event));
  }
}
