"""What a player can really see: within the window, cut off by nothing, and covered by nothing."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 657}
PHONE = {"width": 390, "height": 844}
CONTROLS = (
    "#commands button",
    "#offers button",
    "#work .buttons button:not(.link)",
    "#tray [data-scroll]",
    # A long list of answers takes the place of the stack.
    "#work:not(:has(~ #commands > :nth-child(9))) [data-scroll]",
    "#refusal",
)
ASKING = ("#phase", "#prompt", "#summary", *CONTROLS)
CONFIRMING = ("#summary", "#work .chances", "#work .warning", *CONTROLS)

_FAULTS = """(selectors) => {
  const fault = (element) => {
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height) return "is not shown";
    if (element.scrollHeight > element.clientHeight + 2 && element.clientHeight &&
        getComputedStyle(element).overflowY !== "visible" && !element.dataset.more)
      return "is cut short, with no sign of it";
    const inset = Math.min(4, box.height / 2);
    for (const x of [box.left + inset, (box.left + box.right) / 2, box.right - inset]) {
      for (const y of [box.top + inset, (box.top + box.bottom) / 2, box.bottom - inset]) {
        const top = document.elementFromPoint(x, y);
        if (!top) return "is off the screen";
        if (!element.contains(top)) return `is behind ${top.closest("[id]")?.id || top.tagName}`;
      }
    }
    return null;
  };
  return selectors.flatMap((selector) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.hasChildNodes() && fault(element))
      .map((element) => `${selector} "${element.textContent.trim()}" ${fault(element)}`),
  );
}"""
_AFTER_A_FRAME = f"""async (selectors) => {{
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return ({_FAULTS})(selectors);
}}"""


def out_of_sight(page, *selectors):
    """A sentence for each of these elements that has content, and cannot be seen whole."""
    return page.evaluate(_AFTER_A_FRAME, selectors)


def unseen(player, *more):
    """The question and its answers. That is the draft, while there is one."""
    page = player.page
    if page.locator("#decision.drafting").count():
        return out_of_sight(page, *CONFIRMING, *more)
    expect(page.locator("#prompt")).not_to_be_empty()
    return out_of_sight(page, *ASKING, *more)
