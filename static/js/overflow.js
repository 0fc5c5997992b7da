// Says in `data-more` which ways a box can be scrolled, since many browsers show no scroll bar.

const BOXES = ".scroll, [data-scroll], #work > .factors";
/** Sizes are rounded, so this much may be no content at all. */
const SLACK_PX = 2;

/** Follows the page's boxes from now on, those that are added later too. */
export function markOverflow() {
  let frame;
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markAll);
  };
  const sizes = new ResizeObserver(soon);
  const followed = new WeakSet();

  function markAll() {
    const boxes = [...document.querySelectorAll(BOXES)];
    const ways = boxes.map(waysOn);
    boxes.forEach((box, index) => {
      if (!followed.has(box)) sizes.observe(box);
      followed.add(box);
      if (ways[index]) box.dataset.more = ways[index];
      else delete box.dataset.more;
    });
  }

  new MutationObserver(soon).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("scroll", soon, { capture: true, passive: true });
  markAll();
}

function waysOn(box) {
  const hidden = {
    left: box.scrollLeft,
    right: box.scrollWidth - box.clientWidth - box.scrollLeft,
    below: box.scrollHeight - box.clientHeight - box.scrollTop,
  };
  return Object.keys(hidden)
    .filter((way) => hidden[way] > SLACK_PX)
    .join(" ");
}
