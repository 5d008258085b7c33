// What the book adds to its theme: pictures that enlarge, tables that say when they scroll, and
// links that show what they lead to.

const PICTURES = "article.bd-article img:not(.text_html img, a img)";
// Pictures are drawn at twice their size, for dense screens.
const PIXELS_A_POINT = 2;

// MathJax centres an equation by leaving as much room on its left as its number takes on the right.
if (window.MathJax && window.matchMedia("(max-width: 500px)").matches) {
  window.MathJax.svg = { displayAlign: "left" };
}

function enlarge(picture) {
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.setAttribute("aria-label", "Enlarged picture");

  const close = document.createElement("button");
  close.textContent = "Close";

  // On a phone this is wider than the screen, and is read by scrolling.
  const width = Math.max(picture.naturalWidth / PIXELS_A_POINT, 1.6 * picture.clientWidth);
  const copy = new Image();
  copy.src = picture.src;
  copy.alt = picture.alt;
  copy.style.width = `${width}px`;
  copy.style.filter = getComputedStyle(picture).filter;

  dialog.append(close, copy);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  // Sphinx's search script swallows Escape before the dialog can act on it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
}

function makeEnlargeable(picture) {
  const button = document.createElement("button");
  button.className = "enlarge";
  button.title = "Enlarge";
  button.addEventListener("click", () => enlarge(picture));
  picture.replaceWith(button);
  button.append(picture);
}

function hintAtMoreColumns(box) {
  const hint = document.createElement("p");
  hint.className = "more-columns";
  hint.textContent = "Scroll for more columns →";
  box.before(hint);
  new ResizeObserver(() => (hint.hidden = box.scrollWidth <= box.clientWidth + 1)).observe(box);
}

function showTarget() {
  const target = document.querySelector(".definition:target");
  if (!target) return;
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView({ behavior: "instant" });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(PICTURES).forEach(makeEnlargeable);
  document.querySelectorAll(".pst-scrollable-table-container").forEach(hintAtMoreColumns);
});
// On a narrow screen the contents cover the page, and the theme leaves them there.
document.addEventListener("click", (event) => {
  event.target.closest("dialog.bd-sidebar-secondary a")?.closest("dialog").close();
});
window.addEventListener("hashchange", showTarget);
// Equations change height as they are set, which moves whatever is below them.
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  showTarget();
});
