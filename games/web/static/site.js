// Small comforts for every page. Everything works without them.

const DOUBLE_TAP_MS = 3000;
const STICKY_BAR_PX = 96;

function enhance(root) {
  const each = (selector, act) => root.querySelectorAll(selector).forEach(act);
  each("[data-needs-script]", (element) => (element.hidden = false));
  each("input[data-random]", (input) => {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    input.value ||= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  });
  each("form[data-submit-on-load]", (form) => {
    delete form.dataset.submitOnLoad;
    form.submit();
  });
}

// Brings the first reason why a form was refused into view, with the cursor in its field.
function showRefusal(root) {
  const error = root.querySelector('.errorlist, [role="alert"]:is(.error, .bad, .danger)');
  if (!error) return;
  for (let fold = error; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  const field = error.closest(".field, fieldset")?.querySelector("input, select, textarea");
  if (!field) error.tabIndex = -1;
  (field ?? error).focus({ preventScroll: true });
  const { top, bottom } = error.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - STICKY_BAR_PX) error.scrollIntoView({ block: "center", behavior: "instant" });
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select?.();
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    return; // No clipboard on plain http. The text is selected instead.
  }
  const label = [...button.childNodes];
  button.textContent = document.getElementById("announcer").textContent = "Copied";
  button.dataset.copied = "true";
  setTimeout(() => {
    button.replaceChildren(...label);
    delete button.dataset.copied;
  }, 1500);
}

enhance(document);
navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // private windows refuse
// After the browser has scrolled to a fragment or an autofocus field.
addEventListener("load", () => requestAnimationFrame(() => showRefusal(document)));
document.addEventListener("htmx:afterSettle", (event) => {
  enhance(event.target);
  // Not a poll or a check while typing, which must leave the cursor where it is.
  if (event.detail.requestConfig?.triggeringEvent?.type === "submit") showRefusal(event.target);
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
  const button = event.target.closest("[data-copy]");
  if (button && !button.dataset.copied) copy(button);
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  if (Date.now() - (form.sentAt ?? 0) < DOUBLE_TAP_MS) event.preventDefault();
  else form.sentAt = Date.now();
});

// A tab that nobody is looking at does not poll.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.matches('[hx-trigger*="every"]')) event.preventDefault();
});
