// Brings the page up to date with Idiomorph, so that focus, scrolling and half-made choices stay put.

// Idiomorph would reset what the reader typed and ticked. The server sets only their defaults.
const DEFAULTS = ["value", "checked", "selected"];
const OPENED = ["open", "data-open"]; // folds, dialogs and drawers stay as the reader has them

/** Idiomorph tells elements apart by id alone, so each is lent one, made of its place and key. */
function lendIds(parent) {
  const seen = {};
  for (const child of parent.children) {
    // A ticked box must never come to stand for another card.
    const value = child.matches("option, button, [type=radio], [type=checkbox]") && child.value;
    const names = ["data-key", "name", "type"].map((name) => child.getAttribute(name));
    const key = [child.nodeName, ...names, value].join("|");
    seen[key] = (seen[key] ?? 0) + 1;
    if (!child.id) child.id = `~${parent.id}/${key}|${seen[key]}`;
    lendIds(child);
  }
}

function morph(game, fresh, keep) {
  const before = new Set(game.querySelectorAll("*"));
  const scrolls = [...before].map((it) => ({ it, left: it.scrollLeft, top: it.scrollTop }));
  const callbacks = {
    beforeAttributeUpdated: (name, it) => (OPENED.includes(name) ? !before.has(it) : !DEFAULTS.includes(name)),
    beforeNodeMorphed(old, next) {
      if (old.matches?.(keep)) return false;
      for (const name of DEFAULTS) {
        const value = next.getAttribute?.(name);
        if (value === old.getAttribute?.(name)) continue;
        value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
      }
    },
  };
  [game, fresh].forEach(lendIds);
  Idiomorph.morph(game, fresh, { callbacks });
  for (const it of [...before, ...game.querySelectorAll("*")]) {
    if (it.matches('[id^="~"]')) it.removeAttribute("id");
  }
  // A browser without `moveBefore` forgets the scroll position of whatever is moved.
  for (const { it, left, top } of scrolls) if (left || top) it.scrollTo({ left, top, behavior: "instant" });
}

/** Marks what is there only with script, or only without it. */
export function enhance(root) {
  root.querySelectorAll("[data-needs-script]").forEach((element) => (element.hidden = false));
  root.querySelectorAll("[data-no-script]").forEach((element) => (element.hidden = true));
}

/** Shows a freshly fetched page, but for what matches `keep`. False if it is no game's page. */
export function show(html, keep = "[data-keep]") {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("game");
  if (!fresh) return false;
  enhance(fresh);
  document.title = page.title;
  morph(document.getElementById("game"), fresh, keep);
  return true;
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** Tells a game's own script to paint its state onto the page again. */
export function changed(detail = {}) {
  document.dispatchEvent(new CustomEvent("table:changed", { detail }));
}
