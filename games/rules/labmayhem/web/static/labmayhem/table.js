// The Lab Mayhem table. Cards open, and whole moves are sent, without script; this adds the moves
// that take several taps. In the replay it only draws.

import { moveBuilder } from "./move-builder.js";
import { drawArrows, magnify, settle } from "./motion.js";
import { board, element, spots } from "./spots.js";

const table = window.turnpost?.table;
const builder = table && moveBuilder({ table, begin, repaint: paint });
let draft = null;
let forced = false; // the draft answers the game's own question, so it cannot be cancelled
let promptId;

const closeSheets = () => board().querySelectorAll(":popover-open").forEach((it) => it.hidePopover());
const announce = (text) => (document.getElementById("announcer").textContent = text);

function begin(next) {
  [draft, forced] = [next, false];
  closeSheets();
  paint();
  announce(draft.hint);
  const first = board().querySelector(".choosable:not(.chosen)");
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function cancel() {
  draft = null;
  paint();
  board().querySelector("#resting button:last-of-type")?.focus({ preventScroll: true });
}

function tap(key) {
  draft.tap(key);
  paint();
}

function mark(thing, state) {
  thing.classList.toggle("choosable", Boolean(state));
  thing.classList.toggle("chosen", Boolean(state?.chosen));
  thing.ariaPressed = state ? String(state.chosen) : null;
  if (state?.tag) thing.dataset.tag = state.tag;
  else delete thing.dataset.tag;
}

function paintFate(thing) {
  const fate = thing.querySelector(".fate");
  if (!fate) return;
  fate.dataset.sent ??= fate.textContent;
  fate.textContent = draft?.fates ? (draft.fates[thing.dataset.spot] ?? "") : fate.dataset.sent;
}

function draftBar(marks) {
  const tray = (draft.tray ?? []).map(({ key, show }) => {
    const button = element("button", { type: "button", value: key, onclick: () => tap(key) }, show());
    mark(button, marks.get(key));
    return button;
  });
  const undo = table.actions("undo").length ? [{ label: "Undo", run: () => table.type("undo") }] : [];
  const back = forced ? undo : [{ label: "Cancel", run: cancel }];
  const buttons = [...back, ...draft.buttons].map(({ label, run, main, disabled = false }) => {
    const onclick = () => (run(), paint());
    const [value, className] = main ? ["main", "primary"] : [label, ""];
    return element("button", { type: "button", value, className, disabled, onclick }, label);
  });
  const words = ["hint", "note"].map((className) => element("p", { className }, draft[className] ?? ""));
  const row = element(
    "div",
    { className: "bar-row" },
    element("div", { className: "bar-words" }, ...words),
    element("div", { className: "bar-buttons" }, ...buttons),
  );
  return tray.length ? [element("div", { className: "tray" }, ...tray), row] : [row];
}

function paintBar(marks) {
  const bar = document.getElementById("draft");
  if (!bar) return;
  const focused = bar.contains(document.activeElement) && document.activeElement.value;
  const scrolled = bar.querySelector(".tray")?.scrollLeft;
  const said = bar.querySelector(".note")?.textContent;
  bar.replaceChildren(...(draft ? draftBar(marks) : []));
  bar.querySelector(".tray")?.scrollTo(scrolled ?? 0, 0);
  [...bar.querySelectorAll("button")].find(({ value }) => value === focused)?.focus({ preventScroll: true });
  board().style.setProperty("--bar-height", `${bar.parentElement.offsetHeight}px`); // cards scroll clear of it
  if (draft?.note && draft.note !== said) announce(draft.note);
}

function paintArrows() {
  const drafted = draft?.links ?? [];
  const standing = JSON.parse(board().dataset.links).filter(([, , kind]) => !draft?.links || kind === "attack");
  drawArrows([...standing, ...drafted]);
}

function paint() {
  const marks = draft?.marks ?? new Map();
  board().classList.toggle("choosing", Boolean(draft));
  for (const thing of spots()) {
    mark(thing, marks.get(thing.dataset.spot));
    paintFate(thing);
  }
  paintBar(marks);
  paintArrows();
}

/** On a short screen the bar may ask about cards that are out of sight, under it or above. */
function reveal() {
  const bar = board().querySelector(".bar.asking")?.getBoundingClientRect();
  const typing = document.activeElement.closest("form");
  if (!bar || location.hash || typing) return;
  const inHand = ["first", "mulligan", "discard", "turn"].includes(board().dataset.asked);
  const wanted = document.getElementById(inHand ? "hand" : "workshop-near").getBoundingClientRect();
  const { top, bottom } = board().getBoundingClientRect();
  if (wanted.bottom > bar.top) scrollBy(0, wanted.bottom - bar.top);
  else if (top < 0 && bottom < innerHeight) scrollBy(0, Math.max(top, bottom - innerHeight));
  board().querySelector("[data-spot].choosable")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** A half-made choice outlives any update but one that asks something else. */
function update({ detail } = {}) {
  const askedAnew = table && (table.prompt?.id !== promptId || detail?.moved);
  if (askedAnew) {
    promptId = table.prompt?.id;
    draft = builder.question();
    forced = Boolean(draft);
  }
  magnify();
  paint();
  settle();
  if (askedAnew && (!detail || detail.moved)) reveal();
  if (detail?.moved && document.activeElement === document.body) {
    const next = board().querySelector(".held.usable, .choosable") ?? board().querySelector(".held, .bar button");
    next?.focus({ preventScroll: true });
  }
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("#mayhem button");
  magnify();
  if (!pressed) return;
  const { spot, verb, given, exact } = pressed.dataset;
  if (draft?.marks.has(spot)) {
    event.preventDefault();
    tap(spot);
  } else if (verb) {
    const origin = pressed.closest(".slot")?.querySelector("[data-spot]").dataset.spot;
    builder.start(verb, JSON.parse(given), { exact: exact !== undefined, origin });
  } else if (pressed.name === "line") closeSheets();
});

// While a tap chooses a card, a long press or a right click still opens it.
document.addEventListener("contextmenu", (event) => {
  const sheet = event.target.closest("#mayhem [data-spot]")?.popoverTargetElement;
  if (!sheet) return;
  event.preventDefault();
  const show = () => setTimeout(() => sheet.isConnected && sheet.togglePopover(true));
  // Lifting the button that is still down would dismiss the sheet at once.
  if (event.buttons && event.pointerType === "mouse") addEventListener("pointerup", show, { once: true });
  else show();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && draft && !forced && !board().querySelector(":popover-open")) cancel();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || !table || !event.target.matches("#mayhem [data-spot]")) return;
  const round = draft ? spots().filter((it) => draft.marks.has(it.dataset.spot)) : spots();
  round.at((round.indexOf(event.target) + step) % round.length)?.focus();
  event.preventDefault();
});

document.addEventListener("pointerover", magnify);
document.addEventListener("scroll", () => magnify(), { passive: true });
document.addEventListener("table:changed", update);
new ResizeObserver(paintArrows).observe(board());
table?.foldForms();
update();
