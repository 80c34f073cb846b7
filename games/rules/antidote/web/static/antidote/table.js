// Antidote by tapping: a card, then an action. A trade, a syringe and the cabinet ask for more.

const table = window.turnpost?.table;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const ticked = (name) => document.querySelector(`#lab [name=${name}]:checked`);
const card = () => ticked("held")?.value;

let mode = ""; // trade, syringe or cabinet, while it asks for more
let target = null; // the values that a tap on the table gave
let partners = [];

/** The move, and no standing order, that takes exactly these values. */
function moveOf(verb, values) {
  const complete = (action) => action.fields.every((f) => f.least === 0 || f.name in values);
  const given = Object.values(values).every((value) => value !== undefined);
  const action = given && table.actions(verb, values).find((it) => !it.anytime && complete(it));
  return action ? { action, values } : null;
}

function moveOfButton({ dataset: { verb, direction } }) {
  if (verb === "decline") return moveOf(verb, {});
  if (verb !== "rank") return moveOf(verb, { card: card(), ...(direction && { direction }) });
  const cards = [...JSON.parse(byId("lab").dataset.ranked), card()];
  const copies = all("#hand input").filter((input) => input.value === card()).length;
  const room = cards.filter((name) => name === card()).length <= copies;
  return card() && room ? { action: table.actions(verb)[0], values: { cards } } : null;
}

/** The order that leaves this button's action, with the tapped card, for the next turn. */
function orderOfButton({ dataset: { queue, direction } }) {
  const values = { action: queue, card: card(), ...(direction && { direction }) };
  const [action] = card() ? table.actions("queue", values) : [];
  return action ? { action, values } : null;
}

/** What tapping this part of the table would choose now, if anything. */
function targetAt(element) {
  const { spot, player } = element.dataset;
  const inCabinet = Boolean(element.closest("#cabinet"));
  let values = null;
  if (mode === "cabinet" && inCabinet) values = { take: spot };
  if (mode === "syringe" && !inCabinet) values = spot ? { card: spot } : { player };
  if (mode === "trade" && player) values = { players: player };
  return values && table.actions(mode, values).some((it) => !it.anytime) ? values : null;
}

const nameOf = (player) => document.querySelector(`[data-player="${player}"]`).dataset.name;

/** The move that Confirm would play, and what to say of it. */
function pending() {
  if (mode === "syringe") {
    if (!target) return [null, "Tap a player to draw from their hand, or a card on the table."];
    const what = target.card ?? `a random card from ${nameOf(target.player)}`;
    return [moveOf(mode, target), `Give up your syringe for ${what}.`];
  }
  if (!card()) return [null, "Tap the card that you would give."];
  if (mode === "cabinet") {
    if (!target) return [null, `Tap the card in the cabinet that you want for ${card()}.`];
    return [moveOf(mode, { card: card(), ...target }), `Swap ${card()} for ${target.take}.`];
  }
  const values = { card: card(), ...(partners.length && { players: partners }) };
  for (const term of ["wanted", "promised"]) {
    if (ticked(term).value) values[term] = ticked(term).value;
  }
  const [wanted, promised] = ["wanted", "promised"].map((term) => ticked(term).dataset.words);
  const to = partners.map(nameOf).join(", then ") || "everyone";
  const offer = `${card()}${promised ? ` as ${promised}` : ""} for ${wanted ?? "any card"}`;
  return [moveOf(mode, values), `Offer ${offer} to ${to}.`];
}

function whyBarred(name) {
  const moves = table.prompt.actions.filter((it) => !it.anytime && it.verb !== "syringe");
  const choices = moves.flatMap((it) => it.fields.find((f) => f.name === "card")?.choices ?? []);
  return choices.find((choice) => choice.value === name)?.barred ?? "";
}

function plainHint() {
  const onlyDecline = all("#offers [data-verb]").every((it) => it.dataset.verb === "decline");
  if (onlyDecline) return "No card of yours meets the terms.";
  const [first, ...others] = all("#offers [data-verb]:not([data-verb=decline])");
  const action = others.length ? "an action" : first.firstChild.textContent.trim();
  if (card()) return whyBarred(card()) || `${card()}: now tap ${action}.`;
  if (table.prompt.default) return `Tap a card, then ${action}.`;
  if (byId("dock").querySelector("[data-verb=rank]")) return "Tap a card to be ready for a call.";
  return "Tap another card if you change your mind.";
}

function paintTargets() {
  for (const element of all("#felt :is([data-spot], [data-player])")) {
    const values = targetAt(element);
    const chosen = partners.includes(values?.players) || JSON.stringify(values) === JSON.stringify(target);
    element.classList.toggle("target", Boolean(values));
    const idle = element.dataset.spot ? { role: "img", tabindex: -1 } : {};
    const wanted = values ? { role: "button", tabindex: 0, "aria-pressed": chosen } : idle;
    for (const name of ["role", "tabindex", "aria-pressed"]) {
      name in wanted ? element.setAttribute(name, wanted[name]) : element.removeAttribute(name);
    }
  }
}

function paintTerms() {
  byId("terms").hidden = mode !== "trade";
  const kinds = ["", ...(ticked("held")?.dataset.kinds.split("|") ?? [])];
  const promises = all("#terms [name=promised]");
  for (const promise of promises) promise.parentElement.hidden = !kinds.includes(promise.value);
  if (!kinds.includes(ticked("promised").value)) promises[0].checked = true;
  for (const button of all("[data-partner]")) {
    button.dataset.rank = partners.indexOf(button.value) + 1 || "";
    button.setAttribute("aria-pressed", partners.includes(button.value));
  }
}

function paint() {
  if (mode && !document.querySelector(`#offers [data-opens][data-verb=${mode}]`)) return enter("");
  paintTargets();
  if (!byId("dock")) return;
  if (byId("terms")) paintTerms();
  for (const input of all("#hand input")) {
    input.parentElement.classList.toggle("barred-card", Boolean(whyBarred(input.value)));
  }
  for (const button of all("#offers [data-verb]")) {
    const { verb, opens } = button.dataset;
    button.disabled = opens === undefined ? !moveOfButton(button) : verb !== "syringe" && !card();
  }
  for (const button of all("[data-queue]")) button.disabled = !orderOfButton(button);
  const [move, hint] = mode ? pending() : [null, plainHint()];
  byId("lab").dataset.mode = mode;
  byId("offers").hidden = Boolean(mode);
  byId("confirming").hidden = !mode;
  byId("confirm").disabled = !move;
  if (byId("hint").textContent !== hint) byId("hint").textContent = hint;
}

function enter(next) {
  [mode, target, partners] = [next, null, []];
  byId("terms")?.reset();
  paint();
}

function backOut() {
  const opener = document.querySelector(`#offers [data-verb=${mode}]`);
  enter("");
  opener.focus({ preventScroll: true });
}

function togglePartner(value) {
  partners = partners.includes(value) ? partners.filter((it) => it !== value) : [...partners, value];
}

async function play(move) {
  if (!move || !(await table.send(move.action, move.values))) return;
  document.querySelector("#hand input")?.focus({ preventScroll: true });
}

function press(element) {
  const button = element.closest("#dock button");
  const aimed = element.closest(".target");
  if (aimed && mode === "trade") togglePartner(aimed.dataset.player);
  else if (aimed) target = targetAt(aimed);
  else if (button?.id === "confirm") play(pending()[0]);
  else if (button?.id === "back-out") backOut();
  else if (button?.matches("[data-partner]")) togglePartner(button.value);
  else if (button?.matches("[data-queue]")) play(orderOfButton(button));
  else if (button?.matches("[data-opens]")) {
    enter(button.dataset.verb);
    document.querySelector(mode === "trade" ? "[data-partner]" : ".target").focus();
  } else if (button?.matches("[data-verb]")) play(moveOfButton(button));
  paint();
}

if (table) {
  const board = byId("board");
  board.addEventListener("click", (event) => press(event.target));
  board.addEventListener("change", paint);
  board.addEventListener("submit", (event) => event.target.id === "terms" && event.preventDefault());
  board.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && mode) backOut();
    if (["Enter", " "].includes(event.key) && event.target.matches(".target")) {
      event.preventDefault();
      press(event.target);
      if (target) byId("confirm").focus();
    }
  });
  document.addEventListener("table:changed", ({ detail }) => {
    if (!detail.moved) return paint();
    all("#hand input").forEach((input) => (input.checked = false));
    enter("");
  });
  table.foldForms();
  paint();
}
