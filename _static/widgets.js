// Switches between the frames that langlib.book.widgets drew when the site was built.
"use strict";

function startWidget(widget) {
  const controls = [...widget.querySelectorAll(".langlib-controls [data-names]")];
  const view = widget.querySelector(".langlib-view");
  const frames = JSON.parse(widget.querySelector(":scope > script").textContent);

  function redraw() {
    let frame = 0; // the last control varies fastest
    for (const control of controls) {
      const names = JSON.parse(control.dataset.names);
      const position = Number(control.type === "checkbox" ? control.checked : control.value);
      frame = frame * names.length + position;
      if (control.type === "range") {
        control.setAttribute("aria-valuetext", names[position]);
        control.nextElementSibling.textContent = names[position];
      }
    }
    view.innerHTML = frames[frame];
  }

  for (const control of controls) {
    control.disabled = false;
    control.addEventListener("input", redraw);
    // The theme turns the page on the arrow keys.
    control.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }
  redraw();
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".langlib-widget").forEach(startWidget);
});
