// The computer's view of a game takes some seconds, so it is fetched once the review is shown.

const place = document.querySelector("#appraisal");
const [status, link] = place.children;

async function appraisal() {
  const answer = await fetch(link.href);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.querySelector("#appraisal");
}

status.textContent = "The computer is going through the game…";
link.hidden = true;
const found = await appraisal().catch(() => null);
if (found) {
  place.replaceWith(found);
} else {
  status.textContent = "That could not be fetched. Try it by itself:";
  link.hidden = false;
}
