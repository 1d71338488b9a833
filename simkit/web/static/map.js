// Draws a map: its places, the roads between them, and what lies on each.

import { SEAT_COLOURS, drawn } from "./common.js";

const STEP = 100; // from one place to the next
const TINTS = ["#f1ead3", "#d5e8cf", "#d6e4f0", "#ead9d0", "#e3dcef", "#dfe3e6", "#f6dfb5", "#cfe9e5"];
const LONGEST_NAME = 13;
const MARKS_IN_A_ROW = 3;
const CORNERS = { "▲": "0,-15 14,12 -14,12", "▼": "0,17 15,-10 -15,-10", "■": "-13,-13 13,-13 13,13 -13,13", "◆": "0,-17 16,0 0,17 -16,0" };
const SIGNS = { counts: ["●", "■", "◆"], pawns: ["▲", "▼"] };

function outline(shape) {
  if (shape === "circle") return drawn("circle", { r: 0.4 * STEP });
  if (shape === "square") return drawn("rect", { x: -STEP / 2, y: -STEP / 2, width: STEP, height: STEP });
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (Math.PI * corner) / 3;
    return `${(STEP * Math.sin(angle)) / Math.sqrt(3)},${(STEP * Math.cos(angle)) / Math.sqrt(3)}`;
  });
  return drawn("polygon", { points: corners.join(" ") });
}

function label(text, attributes, longest = LONGEST_NAME) {
  return drawn("text", { "text-anchor": "middle", ...attributes }, text.length > longest ? `${text.slice(0, longest - 1)}…` : text);
}

// `look` gives a place's `fill`, and the elements to put `inside` it.
export function mapOf(map, look) {
  const [xs, ys] = ["x", "y"].map((axis) => map.places.map((place) => STEP * place[axis]));
  const [left, top] = [xs, ys].map((values) => Math.min(...values) - 0.6 * STEP);
  const box = [left, top, Math.max(...xs) + 0.6 * STEP - left, Math.max(...ys) + 0.6 * STEP - top];
  const roads = map.links.map(([from, to]) => drawn("line", { class: "road", x1: xs[from], y1: ys[from], x2: xs[to], y2: ys[to] }));
  const places = map.places.map((place, number) => {
    const { fill, inside } = look(place, number);
    const shape = outline(map.shape);
    shape.setAttribute("fill", fill);
    const group = drawn("g", { class: "place", transform: `translate(${xs[number]} ${ys[number]})` },
      drawn("title", {}, [place.place, place.details].filter(Boolean).join("\n")), shape, label(place.place, { y: -18 }), ...inside);
    group.dataset.thing = place.place;
    return group;
  });
  const layers = map.shape === "circle" ? [...roads, ...places] : [...places, ...roads];
  return drawn("svg", { class: "map", viewBox: box.join(" "), "aria-label": map.board }, ...layers);
}

function token(mark, sign, number, count) {
  const isNumber = /^-?\d+$/.test(mark.text);
  const text = isNumber ? mark.text : mark.thing ? initials(mark.text) : mark.seat === null ? mark.text.slice(0, 2) : "";
  const row = Math.floor(number / MARKS_IN_A_ROW);
  const inRow = Math.min(MARKS_IN_A_ROW, count - row * MARKS_IN_A_ROW);
  const x = 29 * ((number % MARKS_IN_A_ROW) - (inRow - 1) / 2);
  const fill = mark.seat === null ? "#444b52" : SEAT_COLOURS[mark.seat];
  const shape = sign === "●" ? drawn("circle", { r: 14, fill }) : drawn("polygon", { points: CORNERS[sign], fill });
  const whose = mark.seat === null ? "" : ` of seat ${mark.seat + 1}`;
  const words = [`${mark.field}${whose}${mark.text === mark.field ? "" : `: ${mark.text}`}`, mark.details].filter(Boolean).join("\n");
  const group = drawn("g", { class: "mark", transform: `translate(${x} ${4 + 26 * row})` },
    drawn("title", {}, words), shape, label(text, { y: sign === "▲" ? 9 : 6 }, 4));
  if (mark.thing) group.dataset.thing = mark.thing;
  return group;
}

function initials(name) {
  return name.slice(0, 2) + (name.match(/#(\d+)$/)?.[1] ?? "");
}

// A shape for each field. Pawns have no words of their own.
function signsOf(marks) {
  const signs = new Map();
  for (const [sort, some] of Map.groupBy(marks, (mark) => (mark.text === mark.field ? "pawns" : "counts"))) {
    const fields = [...new Set(some.map((mark) => mark.field))].sort();
    fields.forEach((field, number) => signs.set(field, SIGNS[sort][number % SIGNS[sort].length]));
  }
  return signs;
}

// The map of a game in play, and a line that says how to read it.
export function mapInPlay(map) {
  const sorts = [...new Set(map.places.map((place) => place.sort))];
  const tintOf = (sort) => TINTS[sorts.length > TINTS.length ? 0 : sorts.indexOf(sort)];
  const shapes = signsOf(map.places.flatMap((place) => place.marks));
  const picture = mapOf(map, (place) => ({
    fill: tintOf(place.sort),
    inside: [
      place.marks.length <= MARKS_IN_A_ROW && label(place.figure, { y: 36, class: "worth" }),
      ...place.marks.map((mark, number) => token(mark, shapes.get(mark.field), number, place.marks.length)),
    ].filter(Boolean),
  }));
  const key = [...shapes].map(([field, shape]) => ({ text: `${shape} ${field}`, tint: "" }));
  if (sorts.length > 1 && sorts.length <= TINTS.length) key.push(...sorts.map((sort) => ({ text: sort, tint: tintOf(sort) })));
  return { picture, key };
}

// One number for each place, on a scale from 0 to `most`.
export function mapOfValues(map, values, most) {
  return mapOf(map, (_, number) => ({
    fill: `rgb(0 114 178 / ${(0.65 * Math.abs(values[number] ?? 0)) / (most || 1)})`,
    inside: [label(values[number] === null ? "-" : values[number].toFixed(most >= 20 ? 0 : most >= 2 ? 1 : 2), { y: 16, class: "value" })],
  }));
}
