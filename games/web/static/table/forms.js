// The prompt's forms: writing a move as their inputs, filling them in, and ranking by tapping.

import { openDrawer } from "./screen.js";

/** A move as the name and value pairs that its form would post. */
export function pairsOf(action, values) {
  return action.fields.flatMap((field) => {
    const value = values[field.name] ?? (field.fixed ? field.choices[0].value : []);
    const name = `${field.kind}.${field.name}`;
    if (field.kind !== "assign" && field.kind !== "divide") {
      return [value].flat().map((item) => [name, String(item)]);
    }
    return Object.entries(value).map(([choice, item]) => [`${name}.${choice}`, String(item)]);
  });
}

/** Whether the action has every field that is given, and offers every value. */
export function offers(action, values) {
  return Object.entries(values).every(([name, value]) => {
    const field = action.fields.find((field) => field.name === name);
    if (!field?.choices) return Boolean(field);
    const named = ["assign", "divide"].includes(field.kind) ? Object.keys(value) : [value].flat();
    return named.every((item) => field.choices.some((c) => c.value === item && !c.barred));
  });
}

// Several picks reach the rules in the order given, so boxes remember when they were ticked.
const tickedAt = new WeakMap();
let ticks = 0;

export function noteTick(box) {
  tickedAt.set(box, ++ticks);
  paintRankings();
}

function tickedIn(root) {
  const boxes = [...root.querySelectorAll(".many :checked")];
  return boxes.sort((a, b) => (tickedAt.get(a) ?? 0) - (tickedAt.get(b) ?? 0));
}

/** What a form posts, with its boxes in the order that they were ticked. */
export function pairsFrom(form, submitter) {
  const boxes = tickedIn(form);
  const rest = [...new FormData(form, submitter)].filter(([n]) => !boxes.some((b) => b.name === n));
  return [...rest, ...boxes.map((box) => [box.name, box.value])];
}

export function fill(form, pairs) {
  form.reset();
  const inputs = [...form.elements].filter((input) => input.type !== "hidden");
  for (const [name, value] of pairs) {
    const box = (input) => input.type === "radio" || input.type === "checkbox";
    const at = inputs.findIndex((it) => it.name === name && (!box(it) || it.value === value));
    const [input] = at < 0 ? [] : inputs.splice(at, 1);
    if (!input) continue;
    Object.assign(input, box(input) ? { checked: true } : { value });
    tickedAt.set(input, ++ticks);
  }
  paintRankings();
}

/** Opens whatever is folded round an element, and brings it into sight. */
export function unfold(element) {
  openDrawer(element.closest(".drawer"));
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  element.scrollIntoView({ block: "nearest" });
}

const placesOf = (button) => [...button.closest("fieldset").querySelectorAll("select")];
const rankedIn = (places) => places.map((place) => place.value).filter(Boolean);

export function paintRankings() {
  for (const box of document.querySelectorAll(".many input")) {
    const ticked = tickedIn(box.closest("fieldset"));
    box.parentElement.dataset.rank = (ticked.length > 1 && ticked.indexOf(box) + 1) || "";
  }
  for (const button of document.querySelectorAll(".ranking button")) {
    const ranks = rankedIn(placesOf(button)).flatMap((v, at) => (v === button.value ? at + 1 : []));
    button.dataset.rank = ranks.join(", ");
    button.setAttribute("aria-pressed", ranks.length > 0);
  }
}

/** A tap puts a choice next in the ranking or, if all its copies are there, takes it out. */
export function rank(button) {
  const places = placesOf(button);
  let ranked = rankedIn(places);
  const others = ranked.filter((value) => value !== button.value);
  const full = ranked.length - others.length >= Number(button.dataset.copies);
  ranked = full ? others : [...ranked, button.value];
  places.forEach((place, at) => (place.value = ranked[at] ?? ""));
  paintRankings();
}
