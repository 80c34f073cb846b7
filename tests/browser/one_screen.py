"""Checks that what a player needs is on the screen at once, for any game's table."""

SMALL_PHONE = {"width": 390, "height": 720}
FRAME = ("#question", "#clock", "#tip", "#tabs a")
SMALLEST_TEXT_PX = 11

_MISSING = """(selectors) => selectors.filter(
  (selector) => ![...document.querySelectorAll(selector)].some((it) => it.checkVisibility())
)"""
_FAULTS = """([selectors, smallest]) => {
  const faults = [];
  const name = (it) => `${it.id || it.className} “${it.textContent.trim().slice(0, 30)}”`;
  const shown = (it) => it.checkVisibility({ visibilityProperty: true });
  for (const it of [document.documentElement, document.getElementById("board")]) {
    const extra = Math.max(it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth);
    if (extra > 1) faults.push(`${it.id || "the page"} scrolls by ${extra} px`);
  }
  for (const it of [...document.querySelectorAll(selectors)].filter(shown)) {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`${name(it)} is off the screen`);
    } else if (!it.contains(over) && !over?.contains(it)) {
      faults.push(`${name(it)} is behind ${name(over)}`);
    }
  }
  const texts = document.createTreeWalker(document.getElementById("play"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const it = texts.currentNode.parentElement;
    const size = parseFloat(getComputedStyle(it).fontSize);
    const read = texts.currentNode.data.trim() && shown(it) && !it.closest(".visually-hidden");
    if (read && size < smallest) faults.push(`${name(it)} is ${size} px`);
  }
  return faults;
}"""


def assert_one_screen(page, *parts, smallest_text=SMALLEST_TEXT_PX):
    """The frame and these parts, which must exist, are in sight, uncovered and legible."""
    missing = page.evaluate(_MISSING, ["#question", "#clock", *parts])
    faults = page.evaluate(_FAULTS, [", ".join([*FRAME, *parts]), smallest_text])
    faults += [f"{part} is not shown" for part in missing]
    assert not faults, "\n".join(faults)


def open_drawer(page, name):
    page.click(f'#tabs [href="#{name}"]')


def dismiss(page):
    """Closes a takeover, if one is up, and returns its text."""
    takeover = page.locator("dialog:modal")
    if not takeover.count():
        return ""
    text = takeover.inner_text()
    takeover.locator("form[method=dialog] button:not([form])").click()
    return text
