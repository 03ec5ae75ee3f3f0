/**
 * @file WebKit applies the page's zoom twice to a font size in container units, and the felt's
 * font size is one. This finds by how much, so that felt.css can take it off again.
 */

const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const { fontSize, width } = getComputedStyle(target, "::before");
    const excess = Number.parseFloat(fontSize) / Number.parseFloat(width) || 1;
    /** @type {HTMLElement} */ (target).style.setProperty("--excess-zoom", excess.toFixed(2));
  }
});
for (const frame of document.querySelectorAll(".stage-frame")) watcher.observe(frame);
