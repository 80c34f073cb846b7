// The deck pages: a fault's button goes to its line, and the builder answers without a page load.

const PAUSE_MS = 250;
const text = document.getElementById("text");
const builder = document.getElementById("builder");

function selectLine(number) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  text.closest("details")?.setAttribute("open", "");
  text.focus();
  text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  text.scrollTop = (text.scrollHeight * (number - 3)) / lines.length;
}

document.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]")?.dataset.line;
  if (line) selectLine(Number(line));
});

function paintCounts() {
  const contents = builder.querySelector("[data-counts]");
  if (!contents) return;
  const counts = new Map(Object.entries(JSON.parse(contents.dataset.counts)));
  for (const card of builder.querySelectorAll("[data-card]")) {
    const copies = counts.get(card.dataset.card) ?? 0;
    const [fewer, number, more] = card.querySelector(".stepper").children;
    number.textContent = copies;
    fewer.ariaDisabled = copies === 0;
    more.ariaDisabled = copies >= Number(contents.dataset.most);
  }
}

async function refresh(part, change) {
  const body = new FormData(builder);
  const [typed, uploading] = [text.value, builder.elements.file.files.length > 0];
  body.set("part", part);
  if (change) body.set(...change);
  const response = await fetch(builder.action, { method: "POST", body });
  if (!response.ok || response.redirected) throw new Error(response.statusText);
  const holder = document.getElementById(part);
  const focused = holder.contains(document.activeElement) && document.activeElement;
  holder.innerHTML = await response.text();
  holder.querySelectorAll("[data-needs-script]").forEach((element) => (element.hidden = false));
  [...holder.querySelectorAll("button")]
    .find(({ name, value }) => name === focused.name && value === focused.value)
    ?.focus({ preventScroll: true });
  if (part === "outline") {
    if ((change || uploading) && text.value === typed) text.value = holder.firstElementChild.dataset.text;
    if (uploading) builder.elements.file.value = "";
    document.getElementById("tally").replaceChildren(...holder.querySelector(".next-tally").childNodes);
  }
  paintCounts();
}

// One request at a time, as each starts from the list that the one before it left.
let queue = Promise.resolve();
let waiting = 0;
function enqueue(part, change) {
  if (part === "outline") builder.dataset.unsaved = "";
  waiting += 1;
  queue = queue
    .then(() => refresh(part, change))
    .catch(() => (document.getElementById("tally").textContent = "That did not arrive. Try again."))
    .finally(() => (waiting -= 1));
}

function show(pane) {
  builder.dataset.pane = pane;
  scrollTo(0, 0);
}

if (builder) {
  const timers = {};
  builder.addEventListener("input", ({ target }) => {
    const part = target.closest("#filters") ? "shelf" : "outline";
    if (target.name === "name") return (builder.dataset.unsaved = "");
    if (target.name === "encoding") return;
    if (part === "outline") builder.dataset.unsaved = "";
    if (target.matches("#deck select")) return builder.requestSubmit();
    clearTimeout(timers[part]);
    timers[part] = setTimeout(() => enqueue(part), PAUSE_MS);
  });

  builder.addEventListener("submit", (event) => {
    const { name, value, id } = event.submitter ?? {};
    if (name && builder.dataset.edits.split(" ").includes(name)) {
      event.preventDefault();
      enqueue("outline", [name, value]);
    } else if (id === "check") {
      event.preventDefault();
    } else if (waiting) {
      event.preventDefault();
      queue.then(() => builder.requestSubmit(event.submitter));
    } else if (name === "save" && !builder.elements.name.value.trim()) {
      event.preventDefault();
      show("deck");
      builder.elements.name.required = true;
      builder.elements.name.reportValidity();
      builder.elements.name.onblur = ({ target }) => (target.required = false);
    } else if (name !== "export") delete builder.dataset.unsaved;
  });

  builder.addEventListener("click", (event) => {
    event.target.closest(".shelf .face")?.parentElement.querySelector('[name="add"]').click();
    const pane = event.target.closest("[data-shows]")?.dataset.shows;
    if (!pane) return;
    event.preventDefault();
    show(pane);
  });

  addEventListener("beforeunload", (event) => "unsaved" in builder.dataset && event.preventDefault());
}
