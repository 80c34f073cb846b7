// Finds things on the table. A spot is whatever can be tapped: a card, a room or a lab.

export const board = () => document.getElementById("mayhem");
export const spots = () => [...board().querySelectorAll(":is(#field, #hand) [data-spot]")];
export const spot = (key) => spots().find((element) => element.dataset.spot === key);

export const faceNamed = (name) =>
  [...board().querySelectorAll("[data-face]")].find((face) => face.dataset.face === name);

/** The whole card that a spot opens to. */
export const faceOf = (element) => element.popoverTargetElement?.querySelector(":scope > .face");

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
