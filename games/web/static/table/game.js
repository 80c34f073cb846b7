// The game page. It gives a game's own script `window.turnpost.table`: see docs/web-table.md.

import { fill, noteTick, offers, paintRankings, pairsFrom, pairsOf, rank, unfold } from "./forms.js";
import { follow, post } from "./live.js";
import { enhance } from "./morph.js";
import { arrange } from "./screen.js";

const ECHO_MS = 4000;
const game = document.getElementById("game");

function readPrompt() {
  const prompt = JSON.parse(game.dataset.prompt);
  prompt?.actions.forEach((action, index) => Object.assign(action, { index }));
  prompt?.actions.forEach((action) => (action.fields ??= []));
  return prompt;
}

function postMove(pairs) {
  const tap = document.getElementById("tap");
  return post(tap.action, [...new FormData(tap), ...pairs]);
}

const table = {
  prompt: readPrompt(),

  /** The actions of this verb that offer all of these values. */
  actions(verb, values = {}) {
    return (this.prompt?.actions ?? []).filter((it) => it.verb === verb && offers(it, values));
  },

  /** Plays a move, and resolves to whether it was accepted. */
  send(action, values = {}) {
    return postMove([["verb", action.verb], ...pairsOf(action, values)]);
  },

  /** Plays one line, as it would be typed. */
  type(line) {
    return postMove([["line", line]]);
  },

  /** Opens the action's form with these values in it, for the player to finish. */
  fill(action, values = {}) {
    const form = game.querySelector(`form[data-action="${action.index}"]`);
    fill(form, pairsOf(action, values));
    unfold(form);
    form.querySelector("input:not([type=hidden]), select, button").focus({ preventScroll: true });
  },

  /** Folds the plain forms away, now and whenever they come back. */
  foldForms() {
    let folded;
    const fold = () => {
      const forms = document.getElementById("moves");
      if (forms && forms !== folded && !forms.hasAttribute("data-stay-open")) forms.open = false;
      folded = forms;
    };
    fold();
    document.body.classList.add("forms-folded");
    document.addEventListener("table:changed", fold);
  },
};
window.turnpost = { ...window.turnpost, table };

/** The echo of a move goes by itself. A refusal stays until it is tapped away. */
function expireEcho() {
  const toast = document.getElementById("toast");
  const echo = toast.querySelector(".success");
  if (echo) setTimeout(() => echo.isConnected && toast.replaceChildren(), ECHO_MS);
}

document.addEventListener("table:changed", () => {
  table.prompt = readPrompt();
  paintRankings();
  expireEcho();
});

game.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (submitter?.hasAttribute("data-leaves-page")) return;
  event.preventDefault();
  post(form.getAttribute("action"), pairsFrom(form, submitter), form);
});

game.addEventListener("change", ({ target }) => target.matches(".many input") && noteTick(target));

game.addEventListener("click", (event) => {
  const { target } = event;
  const ranked = target.closest(".ranking button");
  if (ranked) rank(ranked);
  if (!target.closest("a")) target.closest("#toast")?.replaceChildren();
  const link = target.closest('a[href^="#"]:not(#tabs a)');
  const linked = link && document.getElementById(link.hash.slice(1));
  if (!linked) return;
  event.preventDefault();
  unfold(linked);
});

game.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (sends && event.target.id === "command-text") {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

enhance(game);
arrange();
paintRankings();
expireEcho();
follow();
