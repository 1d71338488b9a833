// What the tabs share. Text reaches the page only as text nodes, so nothing in a game can become markup.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => ![null, undefined, false, ""].includes(child)));
  return element;
}

export function drawn(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(text, action, properties = {}) {
  return make("button", { type: "button", onclick: guarded(action), ...properties }, text);
}

export function choice(values, chosen, properties = {}) {
  const options = values.map((value) => make("option", { value, selected: String(value) === String(chosen) }, String(value)));
  return make("select", properties, options);
}

export function tell(id, text) {
  const element = document.getElementById(id);
  element.hidden = !text;
  element.textContent = text ? text[0].toUpperCase() + text.slice(1) : "";
}

// Any error in the action becomes a message on the page.
export function guarded(action) {
  return async (...given) => {
    tell("fault", "");
    try {
      await action(...given);
    } catch (error) {
      tell("fault", error.message);
    }
  };
}

export async function fetched(path, body) {
  const request = body === undefined ? {} : { method: "POST", body };
  if (body !== undefined && !(body instanceof FormData)) {
    Object.assign(request, { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  }
  const response = await fetch(`api/${path}`, request).catch(() => {
    throw new Error("The studio has stopped. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export async function ask(path, body) {
  return (await fetched(path, body)).json();
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// What some long work is doing now, with a button that stops it.
export function progressOf(work) {
  const words = make("span", { className: "quiet" });
  const bar = make("progress");
  const element = make("div", { className: "row progress" }, bar, button("Stop", () => ask(`work/${work.work}/cancel`, {})), words);
  const update = (now) => {
    const shares = Object.entries(now.shares);
    if (shares.length) bar.value = shares[0][1];
    const parts = shares.map(([unit, share]) => `${percent(share)} of the ${unit}`);
    words.textContent = parts.length ? `${parts.join("; ")}.` : now.message || "Preparing.";
    element.title = now.message;
  };
  update(work);
  return { element, update };
}

// Gives each state of some work, until it ends. It is stopped once nobody wants it.
export async function* following(work, isWanted) {
  let now = work;
  for (let wait = 20; now.state === "running"; wait = Math.min(2 * wait, 250)) {
    if (!isWanted()) return void (await ask(`work/${work.work}/cancel`, {}));
    yield now;
    await pause(wait);
    now = await ask(`work/${work.work}`);
  }
  if (now.state === "failed") throw new Error(now.message);
  if (isWanted()) yield now;
}

// For a route that may have to compile the game, or train a player, first. It gives null if that is stopped.
export async function patiently(area, path, body = {}) {
  const work = await ask(path, body);
  const progress = progressOf(work);
  const timer = setTimeout(() => document.getElementById("busy").append(progress.element), 600);
  try {
    for await (const now of following(work, () => area.isConnected)) {
      if (now.state === "done") return now.answer;
      progress.update(now);
    }
    return null;
  } finally {
    clearTimeout(timer);
    progress.element.remove();
  }
}

export function ofGame(game, rest = "") {
  return `games/${encodeURIComponent(game.name)}${rest}`;
}

export function filePicker(label, onUpload) {
  const send = guarded(async (file) => {
    const form = new FormData();
    form.append("file", file);
    await onUpload((await ask("uploads", form)).upload);
  });
  const input = make("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.json,.bgsplay" });
  input.onchange = async () => {
    if (input.files[0]) await send(input.files[0]);
    input.value = ""; // or the same file, once mended, would be no change
  };
  const ondrop = (event) => {
    event.preventDefault();
    send(event.dataTransfer.files[0]);
  };
  return make("label", { className: "row", ondrop, ondragover: (event) => event.preventDefault() }, label, input);
}

export function table(titles, rows, sides = []) {
  const cells = (tag, row) => row.map((cell, place) => make(tag, { className: sides[place] ?? "" }, cell));
  const body = rows.map((row) => make("tr", {}, cells("td", row)));
  const whole = make("table", {}, make("thead", {}, make("tr", {}, cells("th", titles))), make("tbody", {}, body));
  return make("div", { className: "wide" }, whole);
}

// What a command would print.
export function page(parts) {
  return parts.map((part) => {
    if (part.titles) return table(part.titles, part.rows, part.sides);
    return make(part.verbatim ? "pre" : "p", { className: part.tone }, part.text);
  });
}

export const SEAT_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#7f7f7f"];

export const percent = (share) => `${Math.round(100 * share)}%`;
export const when = (seconds) => new Date(1000 * seconds).toLocaleString();
