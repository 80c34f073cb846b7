// Plays back what happened while the reader was away, and each battle. The server makes the stills.

import { calm, drawArrows, lunge } from "./motion.js";
import { board, element } from "./spots.js";

const WHOLE_MS = 6000;
const [SHORTEST_MS, LONGEST_MS] = [600, 1300];
const CLASH_MS = 500; // more, to read what the blows did

const stage = () => document.getElementById("recap");
const game = document.getElementById("game");
let stills = [];
let timer;
let asked = 0; // counts fetches, so that a late answer is dropped
let last = null; // the table as it was at the previous update

function stop() {
  clearTimeout(timer);
  const hadFocus = stage().contains(document.activeElement);
  stage().replaceChildren();
  if (hadFocus) document.getElementById("watch").focus({ preventScroll: true });
}

/** With reduced motion nothing moves by itself: the reader steps through. */
function show(at) {
  clearTimeout(timer);
  if (at === stills.length) return stop();
  const still = stills[at].cloneNode(true);
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const next = calm.matches && at + 1 < stills.length ? [button("Next", () => show(at + 1))] : [];
  const count = element("span", {}, `What happened: ${at + 1} of ${stills.length}`);
  // Skip is on the left: a tap that comes just too late must not meet “End turn” or “Fight”.
  const bar = element("div", { className: "recap-bar" }, button(calm.matches ? "Close" : "Skip", stop), count, ...next);
  const takesFocus = board().contains(document.activeElement);
  stage().style.setProperty("--dock", `${document.getElementById("dock").offsetHeight}px`);
  const known = new Set([...stage().querySelectorAll("[data-spot]")].map((it) => it.dataset.spot));
  stage().replaceChildren(still, bar);
  if (takesFocus) (next[0] ?? bar.firstChild).focus({ preventScroll: true });
  document.getElementById("announcer").textContent = still.querySelector(".caption").innerText;
  const links = JSON.parse(still.dataset.links);
  drawArrows(links, still.firstElementChild);
  if (calm.matches) return;
  still.onclick = stop;
  const isClash = still.matches(".clash");
  if (isClash) lunge(links, still.firstElementChild);
  for (const card of known.size ? still.querySelectorAll("[data-spot]") : []) {
    if (!known.has(card.dataset.spot)) card.animate({ opacity: [0, 1], scale: [1.5, 1] }, 300);
  }
  const pause = Math.min(Math.max(WHOLE_MS / stills.length, SHORTEST_MS), LONGEST_MS);
  timer = setTimeout(() => show(at + 1), pause + (isClash ? CLASH_MS : 0));
}

async function fetchSince(since) {
  const mine = ++asked;
  const response = await fetch(`${board().dataset.recap}?since=${since}`).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  const found = [...new DOMParser().parseFromString(html, "text/html").body.children];
  if (mine !== asked || !found.length) return;
  stills = found;
  document.getElementById("watch").hidden = false;
  // It never takes the table from someone who has already opened or chosen a card.
  const isBusy = game.querySelector(":popover-open, .chosen, dialog:modal");
  if (!calm.matches && !isBusy) show(0);
}

/** Call on every update. `moved` says that the reader's own move brought it. */
export function catchUp(moved) {
  const { turn, latest, links } = board().dataset;
  const since = last?.latest ?? (document.getElementById("read") ? game.dataset.since : latest);
  const isOwnTurnStill = moved && last.turn === turn && last.links === "[]";
  last = { turn, latest, links };
  if (moved) asked += 1;
  if (turn !== "0" && Number(latest) > Number(since) && !isOwnTurnStill) fetchSince(since);
}

document.addEventListener("click", ({ target }) => target.id === "watch" && show(0));
document.addEventListener("keydown", ({ key }) => key === "Escape" && stage().firstChild && stop());
