// A draft is a move half made by tapping. Each kind says what to show, and takes taps by key.
//   hint, note: words for the bar       marks: a Map from key to { chosen, tag }, for what can be tapped
//   tray: choices that are not on the table       buttons: [{ label, run, main, disabled }]

import { board, element, faceNamed, faceOf, spot, spots } from "./spots.js";

const open = (choices) => choices.filter((choice) => !choice.barred);
const without = (list, item) => list.filter((other) => other !== item);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const heldOptions = () =>
  spots()
    .filter(({ dataset }) => dataset.held)
    .map(({ dataset }) => ({ key: dataset.spot, value: dataset.held }));

/** An option for each copy of each choice: its spot if it has one, or else a place in the tray. */
function optionsOf(field, from) {
  if (from === "hand") return heldOptions();
  return open(field.choices).flatMap(({ value, label, aliases, copies = 1 }) => {
    if (spot(value) && from !== "tray") return [{ key: value, value }];
    const show = () =>
      field.name === "ingredients"
        ? element("span", {}, element("i", { className: `pip is-${value}`, ariaHidden: "true" }, value), aliases[0])
        : (faceNamed(value)?.cloneNode(true) ?? label);
    return Array.from({ length: copies }, (_, copy) => ({ key: `tray ${value} ${copy}`, value, show }));
  });
}

function reading(key) {
  const face = spot(key) && faceOf(spot(key));
  if (!face) return "";
  const lines = [...face.querySelectorAll(".face-text > span")].map((line) => line.textContent);
  return `${face.dataset.face}. ${lines.join("")}`;
}

function choosing(options, most, first) {
  return {
    picked: options.filter(({ key }) => key === first),
    tray: options.filter((option) => option.show),
    get marks() {
      const mark = (at) => ({ chosen: at >= 0, tag: at < 0 ? "" : most > 1 ? `${at + 1}` : "✓" });
      return new Map(options.map((option) => [option.key, mark(this.picked.indexOf(option))]));
    },
    tap(key) {
      const option = options.find((option) => option.key === key);
      if (this.picked.includes(option)) this.picked = without(this.picked, option);
      else this.picked = [...this.picked, option].slice(-most);
    },
  };
}

const extended = (draft, more) =>
  Object.defineProperties(draft, Object.getOwnPropertyDescriptors(more));

/** A Pick or an Order. `none` labels the button while nothing is chosen, where that is an answer. */
export function pick(field, { hint, label, none, from, first, done }) {
  const options = optionsOf(field, from);
  const most = field.kind === "order" ? options.length : (field.most ?? 1);
  const least = none ? 0 : (field.least ?? 1);
  return extended(choosing(options, most, first), {
    hint,
    get note() {
      return reading(this.picked.at(-1)?.key);
    },
    get buttons() {
      const values = this.picked.map((option) => option.value);
      const named = most > 1 && values.length ? `${label} (${values.length})` : label;
      const disabled = values.length < least;
      return [{ label: (!values.length && none) || named, main: true, disabled, run: () => done(values) }];
    },
  });
}

/** Every mulligan after the first draws one card fewer. */
export function mulligan(field, { isAgain, done }) {
  const hint = "Tap any cards to swap. Hold one to read it.";
  return extended(pick(field, { hint, label: "Mulligan", none: "Keep this hand", from: "hand", done }), {
    get note() {
      const { length } = this.picked;
      if (!length) return "";
      const drawn = isAgain ? `${length - 1}, which is one fewer` : length;
      return `You lose ${counted(length, "card")} for good, and draw ${drawn}.`;
    },
  });
}

/** The discard of every turn's rummage takes one tap, as it can be undone. */
export function atOnce({ done }) {
  const options = heldOptions();
  let isReading = false;
  return {
    get hint() {
      return isReading ? "Tap a card to read it." : "Tap a card to discard it. You can undo that.";
    },
    get marks() {
      return new Map(isReading ? [] : options.map(({ key }) => [key, { chosen: false }]));
    },
    tap: (key) => done([options.find((option) => option.key === key).value]),
    get buttons() {
      return [{ label: isReading ? "Back to discarding" : "Read my cards first", run: () => (isReading = !isReading) }];
    },
  };
}

function scrapOptions(most) {
  const cards = [...board().querySelectorAll("#sheet-near-scrapheap [data-copies]")];
  const recycles = (card) => Number(Boolean(card.querySelector(".recycles")));
  return cards
    .sort((one, other) => recycles(other) - recycles(one))
    .flatMap((card) => {
      const [face, value] = [card.querySelector(".face"), card.dataset.key];
      const show = () => {
        const bar = face.querySelector(".reagent").cloneNode(true);
        return element("span", { className: `chip ${face.classList[1]}` }, element("b", {}, value), bar);
      };
      const length = Math.min(Number(card.dataset.copies), most);
      return Array.from({ length }, (_, copy) => ({ key: `tray ${value} ${copy}`, value, show }));
    });
}

/** Reagents come from the scrapheap, which is laid out in the tray, and from the hand. */
export function reagents(action, { first, done }) {
  const most = action.fields[0].most ?? 1;
  const scrap = scrapOptions(most);
  const refills = scrap.some((option) => option.show().querySelector(".recycles"));
  const where = scrap.length ? "from your scrapheap or hand" : "in your hand";
  return extended(choosing([...scrap, ...heldOptions()], most, first), {
    hint: `Tap up to ${counted(most, "card")} ${where}.`,
    get note() {
      const bars = this.picked.map(({ value }) => faceNamed(value).querySelector(".reagent"));
      const gives = bars.map((bar) => (bar.querySelector(".pips, .effect")).textContent);
      return gives.length ? `That gives ${gives.join(" + ")}.` : "";
    },
    get buttons() {
      const from = (inScrap) =>
        this.picked.filter((option) => scrap.includes(option) === inScrap).map(({ value }) => value);
      const { length } = this.picked;
      if (!length && refills) return [{ label: "Refill from the scrapheap", main: true, run: () => done({}) }];
      const run = () => done({ cards: from(true), hand: from(false) });
      return [{ label: `Place ${counted(length, "reagent")}`, main: true, disabled: !length, run }];
    },
  });
}

/** Each tap gives one point. Once all are given, a tap takes that servant's back. */
export function divide(field, { done }) {
  const shares = {};
  const left = () => field.total - Object.values(shares).reduce((sum, share) => sum + share, 0);
  return {
    get hint() {
      return left() ? `Tap a servant for each point: ${left()} to go.` : "Tap a servant to take its points back.";
    },
    get marks() {
      const mark = (share) => ({ chosen: Boolean(share), tag: share ? `${share}` : "" });
      return new Map(field.choices.map(({ value }) => [value, mark(shares[value])]));
    },
    tap(key) {
      if (left()) shares[key] = (shares[key] ?? 0) + 1;
      else delete shares[key];
    },
    get buttons() {
      return [{ label: "Deal the damage", main: true, disabled: left() > 0, run: () => done(shares) }];
    },
  };
}

/** Attackers or blockers: tap some of your servants, then what they go for. */
export function assign(action, { first, planned, repaint, done }) {
  const [field] = action.fields;
  const [servants, targets] = [field.choices, field.targets].map((all) => open(all).map((it) => it.value));
  const { verb } = action;
  const aims = { ...planned };
  let raised = [];
  let outlook = null; // the server's preview of `aims`, once it has come

  async function foresee() {
    const query = () => String(new URLSearchParams({ verb, ...aims }));
    const asked = query();
    outlook = null;
    const response = await fetch(`${board().dataset.preview}?${asked}`).catch(() => null);
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    if (asked !== query()) return;
    outlook = answer;
    repaint();
  }

  function aimAt(target) {
    raised.forEach((servant) => (aims[servant] = target));
    raised = [];
    foresee();
  }

  const draft = {
    get hint() {
      if (raised.length) return verb === "attack" ? "Now tap the target." : "Now tap the attacker to block.";
      return `Tap your ${verb}ers${targets.length > 1 ? ", then what they go for" : ""}.`;
    },
    get note() {
      if (!outlook || (verb === "attack" && !Object.keys(aims).length)) return "";
      if (outlook.unattacked.length) return `First attack every defender: ${outlook.unattacked.join(", ")}.`;
      return `Barring ${verb === "attack" ? "blocks and traps" : "surprises"}, ${outlook.words}.`;
    },
    get fates() {
      return outlook?.unattacked.length ? {} : (outlook?.fates ?? {});
    },
    get links() {
      return Object.entries(aims).map(([servant, target]) => [servant, target, verb]);
    },
    get marks() {
      const mark = (key) => ({ chosen: raised.includes(key) || key in aims, tag: raised.includes(key) ? "?" : "" });
      return new Map([...servants, ...(raised.length ? targets : [])].map((key) => [key, mark(key)]));
    },
    tap(key) {
      if (targets.includes(key)) return aimAt(key);
      if (key in aims) {
        delete aims[key];
        return foresee();
      }
      raised = raised.includes(key) ? without(raised, key) : [...raised, key];
      if (targets.length === 1) aimAt(targets[0]);
    },
    get buttons() {
      const { length } = Object.keys(aims);
      const disabled = raised.length > 0 || Boolean(outlook?.unattacked.length) || (verb === "attack" && !length);
      const rest = servants.filter((servant) => !(servant in aims) && !raised.includes(servant));
      const all = { label: "All", run: () => rest.forEach((servant) => this.tap(servant)) };
      const label = verb === "attack" ? "Attack and end" : length ? "Block and fight" : "Fight unblocked";
      return [
        ...(verb === "attack" && rest.length > 1 ? [all] : []),
        { label: "Orders…", disabled, run: () => done(aims, false) },
        { label, main: true, disabled, run: () => done(aims, true) },
      ];
    },
  };
  if (first && !(first in aims)) draft.tap(first);
  if (verb === "block") foresee();
  return draft;
}
