// What lies over the one-screen table: the drawers behind its tabs, and the takeovers.

const game = document.getElementById("game");
const all = (selector) => [...game.querySelectorAll(selector)];
const opened = () => game.querySelector(".drawer[data-open]");
const tabOf = (drawer) => game.querySelector(`#tabs [href="#${drawer.id}"]`);

/** Opens one drawer, or with null closes them all. */
export function openDrawer(drawer) {
  for (const each of all(".drawer")) each.toggleAttribute("data-open", each === drawer);
  paintTabs();
}

const looked = new Map(); // what each tab's count said when its drawer was last open

function paintTabs() {
  for (const tab of all("#tabs a")) {
    const isOpen = tab.hash === `#${opened()?.id}`;
    const count = tab.querySelector(".count:not(.on)");
    const news = `${count?.textContent} ${document.getElementById("read")?.elements.until.value}`;
    tab.setAttribute("aria-expanded", isOpen);
    if (isOpen) looked.set(tab.hash, news);
    if (count) count.hidden = looked.get(tab.hash) === news;
  }
}

// A takeover with `data-once` opens by itself until it has been dismissed in this browser.
const STORE = `dismissed ${game.dataset.path}`;
const dismissed = new Set();

function recall() {
  try {
    JSON.parse(localStorage.getItem(STORE))?.forEach((name) => dismissed.add(name));
  } catch {} // storage may be forbidden, and then the page remembers for this visit only
}

function dismiss(dialog) {
  dialog?.close(); // so that it cannot hide the answer to one of its own buttons
  if (!dialog?.dataset.once) return;
  dismissed.add(dialog.dataset.once);
  try {
    localStorage.setItem(STORE, JSON.stringify([...dismissed]));
  } catch {}
}

function takeOver() {
  const due = all("dialog[data-once]").find((dialog) => !dismissed.has(dialog.dataset.once));
  if (!due || game.querySelector("dialog:modal")) return;
  due.removeAttribute("open"); // an update that moves a dialog leaves it open, but not modal
  due.showModal();
}

function press(event) {
  const tab = event.target.closest("#tabs a");
  const shows = event.target.closest("[data-shows]")?.dataset.shows;
  if (shows) document.getElementById(shows).showModal();
  if (event.target.id === "side") openDrawer(null);
  if (!tab) return;
  event.preventDefault();
  const drawer = document.getElementById(tab.hash.slice(1));
  openDrawer(drawer === opened() ? null : drawer);
}

function closeOnEscape({ key }) {
  const drawer = opened();
  if (key !== "Escape" || !drawer) return;
  openDrawer(null);
  tabOf(drawer)?.focus();
}

export function arrange() {
  recall();
  game.addEventListener("click", press);
  game.addEventListener("keydown", closeOnEscape);
  // `close` comes a moment late, when an update may have put another round in the dialog.
  game.addEventListener("cancel", ({ target }) => dismiss(target.closest("dialog")), true);
  game.addEventListener("submit", ({ submitter }) => dismiss(submitter?.closest("dialog")));
  game.addEventListener("close", takeOver, true);
  document.addEventListener("table:changed", () => {
    paintTabs();
    takeOver();
  });
  openDrawer(document.getElementById(location.hash.slice(1))?.closest(".drawer"));
  takeOver();
}
