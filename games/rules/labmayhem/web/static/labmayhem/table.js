// The Lab Mayhem table. Cards open, and whole moves are sent, without script; this adds the moves
// that take several taps. In the replay it only draws.

import { moveBuilder } from "./move-builder.js";
import { drawArrows, magnify, settle } from "./motion.js";
import "./reading.js";
import { catchUp } from "./recap.js";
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
  document.getElementById("tray").replaceChildren();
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

/** Buttons that stay are kept, so that a repaint loses neither the focus nor a tap under way. */
function paintButtons(parent, wanted, paintOne) {
  const old = new Map([...parent.children].map((button) => [button.value, button]));
  const buttons = wanted.map((it) => old.get(it.key) ?? element("button", { type: "button", value: it.key }));
  buttons.forEach((button, at) => paintOne(button, wanted[at]));
  for (const button of old.values()) if (!buttons.includes(button)) button.remove();
  buttons.forEach((button, at) => parent.children[at] !== button && parent.insertBefore(button, parent.children[at] ?? null));
}

function paintTray(marks) {
  paintButtons(document.getElementById("tray"), draft?.tray ?? [], (button, { key, show }) => {
    if (!button.firstChild) button.append(show());
    button.onclick = () => tap(key);
    mark(button, marks.get(key));
  });
}

function paintBar() {
  const bar = document.getElementById("draft");
  if (!bar || !draft) return bar?.replaceChildren();
  if (!bar.firstChild) {
    const words = ["hint", "note"].flatMap((className) => [element("p", { className }), " "]);
    bar.append(element("div", { className: "bar-words" }, ...words), element("div", { className: "bar-buttons" }));
  }
  const [hint, note] = bar.querySelectorAll("p");
  if (draft.note && draft.note !== note.textContent) announce(draft.note);
  [hint.textContent, note.textContent] = [draft.hint, draft.note ?? ""];
  const undo = table.actions("undo").length ? [{ label: "Undo", run: () => table.type("undo") }] : [];
  const back = forced ? undo : [{ label: "Cancel", run: cancel }];
  const buttons = [...back, ...draft.buttons].map((it) => ({ ...it, key: it.main ? "main" : it.label }));
  paintButtons(bar.lastChild, buttons, (button, { label, run, main, disabled = false }) => {
    const onclick = () => (run(), paint());
    Object.assign(button, { className: main ? "primary" : "", disabled, onclick });
    if (button.textContent !== label) button.textContent = label;
  });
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
  paintTray(marks);
  paintBar();
  paintArrows();
}

/** On a very short screen, or in an overflowing rank, what is asked about may be out of sight. */
function reveal() {
  board().querySelector("[data-spot].choosable")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** A half-made choice outlives any update but one that asks something else. */
function update({ detail } = {}) {
  const askedAnew = table && (table.prompt?.id !== promptId || detail?.moved);
  if (askedAnew) {
    promptId = table.prompt?.id;
    document.getElementById("tray").replaceChildren();
    draft = builder.question();
    forced = Boolean(draft);
  }
  magnify();
  paint();
  settle();
  if (table) catchUp(detail?.moved);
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
  const { spot, verb, given, exact, first, card } = pressed.dataset;
  if (draft?.marks.has(spot)) {
    event.preventDefault();
    tap(spot);
  } else if (verb) {
    const origin = pressed.closest(".slot")?.querySelector("[data-spot]").dataset.spot;
    closeSheets();
    builder.start(verb, JSON.parse(given), { exact: exact !== undefined, origin });
  } else if (first) {
    closeSheets();
    builder.assembleAfter(JSON.parse(first), card);
  } else if (pressed.name === "line") closeSheets();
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
