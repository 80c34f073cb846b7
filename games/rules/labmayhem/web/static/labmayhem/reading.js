// While a tap chooses a card, holding it or a right click still opens it.
// The hold is timed here, since iOS may send no `contextmenu`.

const HOLD_MS = 450;
const SLIP_PX = 10;

let hold = null;
let opened = false; // by this press, whose click must then choose nothing

const sheetUnder = ({ target }) => target.closest?.("#mayhem [data-spot]")?.popoverTargetElement;

function open(sheet) {
  opened = true;
  if (sheet.isConnected) sheet.togglePopover(true);
}

function letGo() {
  clearTimeout(hold?.timer);
  hold = null;
}

document.addEventListener("pointerdown", (event) => {
  const sheet = sheetUnder(event);
  opened = false;
  letGo();
  if (!sheet || event.pointerType === "mouse") return;
  hold = { x: event.clientX, y: event.clientY, timer: setTimeout(() => open(sheet), HOLD_MS) };
});
document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (hold && Math.hypot(clientX - hold.x, clientY - hold.y) > SLIP_PX) letGo();
});
document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);
document.addEventListener("keydown", () => (opened = false));

function swallow(event) {
  if (!opened) return;
  opened = false;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", swallow, true);

document.addEventListener("contextmenu", (event) => {
  const sheet = sheetUnder(event);
  if (sheet || opened) event.preventDefault();
  if (!sheet) return;
  const show = () => setTimeout(() => open(sheet));
  // Lifting the button that is still down would dismiss the sheet at once.
  if (event.buttons && event.pointerType === "mouse") addEventListener("pointerup", show, { once: true });
  else show();
});
