// Turns a button, or a question that the game asks, into the drafts that make up its move.

import { assign, atOnce, divide, mulligan, pick, reagents } from "./drafts.js";
import { board } from "./spots.js";

const HINTS = {
  target: "Tap the target.",
  second: "Tap the second target.",
  "assemble ingredients": "Tap the ingredients to pay with.",
  "activate ingredients": "Tap the ingredients to pay with.",
  "spring reagents": "Tap the reagents to pay with.",
  "keep reagents": "Tap the reagents to keep. The rest are expended.",
  "expend reagents": "Tap the reagents to expend, in order.",
  "priority servants": "Tap enemy servants in the order in which to scrap them.",
  "sources servants": "Tap your servants in the order in which they deal damage.",
  "consult when": "After what do you want to be asked again?",
  "cleanup dismiss": "Dismiss your familiar in Cleanup?",
  "cleanup servants": "Tap the servants to dispatch in Cleanup.",
  "cleanup condition": "Only if something has happened?",
};
const UNCHOSEN = { keep: "Keep all", expend: "Expend all", cleanup: "Give the order" };
const QUESTIONS = {
  starter: "Tap a card, then confirm.",
  target: "Tap the target, then confirm.",
  sacrifice: "Tap what to give up.",
  protect: "Tap your answer, then confirm.",
  order: "Tap them in the order that you want.",
  discard: "Tap what to discard. Hold a card to read it.",
};
const titled = (verb) => verb[0].toUpperCase() + verb.slice(1);

/** `desk` has the page's `table`, and `begin` and `repaint` for drafts. */
export function moveBuilder(desk) {
  const { table } = desk;

  /** Asks for each of the fields in turn, then sends the move. */
  function askFor(action, [field, ...rest], values, first) {
    if (!field) return table.send(action, values);
    desk.begin(
      pick(field, {
        hint: HINTS[`${action.verb} ${field.name}`] ?? HINTS[field.name] ?? action.summary,
        label: rest.length ? "Next" : titled(action.verb),
        none: field.least === 0 && (rest.length ? "Skip" : (UNCHOSEN[action.verb] ?? titled(action.verb))),
        first,
        done: (chosen) => askFor(action, rest, { ...values, [field.name]: chosen }),
      }),
    );
  }

  async function sendBattle(action, servants, finish) {
    const { decision } = table.prompt;
    if (!(await table.send(action, { servants }))) return;
    // The declaration may have raised a question, which must not be answered with “end”.
    if (table.prompt?.decision !== decision || !table.actions("end").length) return;
    if (finish) table.type("end");
    else document.getElementById("sheet-further")?.showPopover();
  }

  function start(verb, given, { exact, origin }) {
    const [action] = table.actions(verb, ["attack", "block"].includes(verb) ? {} : given);
    if (!action) return;
    if (verb === "reagents") {
      return desk.begin(reagents(action, { first: origin, done: (values) => table.send(action, values) }));
    }
    if (action.fields[0].kind === "assign") {
      const planned = verb === "block" ? JSON.parse(board().dataset.blocks) : {};
      const done = (aims, finish) => sendBattle(action, aims, finish);
      return desk.begin(assign(action, { first: origin, planned, repaint: desk.repaint, done }));
    }
    if (verb === "keep") return askFor(action, action.fields, {}, origin);
    // An exact payment leaves nothing to save.
    const fields = action.fields.filter((field) => field.name !== "saving");
    const wanted = fields.filter((field) => !(field.name in given) && (exact || field.least !== 0));
    askFor(action, wanted, given);
  }

  /** Sends the lines, and goes on only while the turn is still where the card can be assembled. */
  async function assembleAfter(lines, card) {
    for (const line of lines) if (!(await table.type(line))) return;
    start("assemble", { card }, {});
  }

  /** The draft for a question that has to be answered before anything else, if there is one. */
  function question() {
    const { asked } = board().dataset;
    const [action] = table.actions(asked);
    if (!action || !table.prompt.default) return null;
    const [field] = action.fields;
    const done = (value) => table.send(action, { [field.name]: value });
    if (asked === "divide") return divide(field, { done });
    if (asked === "mulligan") {
      const answer = (cards) => (cards.length ? done(cards) : table.type("keep"));
      return mulligan(field, { isAgain: "mulliganed" in board().dataset, done: answer });
    }
    if ("atOnce" in board().dataset) return atOnce({ done });
    const hint = QUESTIONS[asked];
    if (!hint) return null;
    const label = ["discard", "sacrifice"].includes(asked) ? titled(asked) : "Confirm";
    const from = { discard: "hand", protect: "tray" }[asked];
    if (asked !== "order") return pick(field, { hint, label, from, done });
    const inOrder = (chosen) => done(chosen.length ? chosen : field.choices.map(({ value }) => value));
    return pick(field, { hint, label, none: "As listed", done: inOrder });
  }

  return { start, assembleAfter, question };
}
