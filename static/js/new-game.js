// The form for a new game: its choice of side follows the scenario, and a name picks "This member".
const form = document.getElementById("new-game");

function nameSides() {
  const chosen = form.querySelector("[name=scenario]:checked");
  for (const label of form.querySelectorAll("[data-names]")) {
    label.textContent = JSON.parse(label.dataset.names)[chosen?.value] ?? label.textContent;
  }
}

nameSides();
form.addEventListener("change", nameSides);
// Going back to the page restores its fields, and fires no change.
window.addEventListener("pageshow", nameSides);

form.elements.opponent.addEventListener("input", () => {
  form.elements.against.value = "member";
});
