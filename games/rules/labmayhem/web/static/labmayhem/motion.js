// What makes the table feel like one: arrows in a battle, cards that slide, and a loupe on hover.

import { board, element, faceOf, spots } from "./spots.js";

const SVG = "http://www.w3.org/2000/svg";
const BARB = 9;
const HURT = { filter: ["brightness(2.2)", "none"], rotate: ["-6deg", "5deg", "0deg"] };
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

function boxOf(thing, within = board()) {
  const [box, frame] = [thing, within].map((it) => it.getBoundingClientRect());
  return { x: box.x - frame.x + box.width / 2, y: box.y - frame.y + box.height / 2, height: box.height };
}

/** Each link whose two ends are on this field, with the cards in place of their keys. */
function placed(links, field) {
  const find = (key) => field.querySelector(`[data-spot="${key}"]`);
  return links.map(([from, to, kind]) => [find(from), find(to), kind]).filter(([from, to]) => from && to);
}

function arrow([from, to, kind], field) {
  const [start, end] = [from, to].map((card) => boxOf(card, field));
  const down = Math.sign(end.y - start.y);
  const aside = kind === "block" ? 12 : 0;
  const [x0, y0] = [start.x + aside, start.y + down * (start.height / 2 - 3)];
  const [x1, y1] = [end.x + aside, end.y - down * (end.height / 2 - 4)];
  const [bendX, bendY] = [x0 + (x1 - x0) * 0.15, y0 + (y1 - y0) * 0.55];
  const angle = Math.atan2(y1 - bendY, x1 - bendX);
  const barb = (turn) => `${x1 - BARB * Math.cos(angle + turn)} ${y1 - BARB * Math.sin(angle + turn)}`;
  const parts = { shaft: `M${x0} ${y0}Q${bendX} ${bendY} ${x1} ${y1}`, head: `M${barb(0.55)}L${x1} ${y1}L${barb(-0.55)}` };
  return Object.entries(parts).map(([part, outline]) => {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", outline);
    path.setAttribute("class", `${kind} ${part}`);
    return path;
  });
}

export function drawArrows(links, field = document.getElementById("field")) {
  field.querySelector(".arrows").replaceChildren(...placed(links, field).flatMap((link) => arrow(link, field)));
}

/** Each attacker starts towards its target, which reels. */
export function lunge(links, field) {
  for (const [from, to] of placed(links, field).filter(([, , kind]) => kind === "attack")) {
    const [start, end] = [from, to].map((card) => boxOf(card, field));
    const reach = `${(end.x - start.x) * 0.4}px ${(end.y - start.y) * 0.4}px`;
    from.animate({ translate: ["0 0", reach, "0 0"], zIndex: [6, 6] }, { duration: 480, easing: "ease-in-out" });
    to.animate(HURT, { duration: 260, delay: 240 });
  }
}

let before = null;

/** Slides each card from where it last lay, and shakes what has been hurt. */
export function settle() {
  const harm = (it) => (it.matches(".lab") ? -parseInt(it.textContent) : Number(it.dataset.damage ?? 0));
  const now = new Map(spots().map((it) => [it.dataset.spot, { ...boxOf(it), harm: harm(it) }]));
  for (const thing of before && !calm.matches ? spots() : []) {
    const [was, is] = [before, now].map((places) => places.get(thing.dataset.spot));
    const play = (frames) => thing.animate(frames, { duration: 260, easing: "ease-out" });
    if (!was) play({ opacity: [0, 1], scale: [1.25, 1] });
    else if (is.harm > was.harm) play(HURT);
    else if (thing.matches(".tile") && Math.hypot(was.x - is.x, was.y - is.y) > 12) {
      play({ transform: [`translate(${was.x - is.x}px, ${was.y - is.y}px)`, "none"] });
    }
  }
  before = now;
}

const loupe = element("div", { className: "loupe", ariaHidden: "true" });

export function magnify(event) {
  const thing = event?.pointerType === "mouse" && event.target.closest?.("#mayhem :is(.tile, .room, .attached, .held)");
  const face = thing && faceOf(thing);
  if (!face) return loupe.remove();
  loupe.replaceChildren(face.cloneNode(true));
  document.body.append(loupe);
  const box = thing.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = loupe;
  const beside = box.right + width + 16 < innerWidth ? box.right + 10 : box.left - width - 10;
  const [left, top] = thing.matches(".held") ? [box.left, box.top - height - 14] : [beside, box.top - 40];
  loupe.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
  loupe.style.top = `${Math.max(4, Math.min(top, innerHeight - height - 4))}px`;
}
