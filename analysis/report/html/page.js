// Links that save charts, and tooltips that also answer a touch. The page reads without them.
"use strict";

const SVG = "http://www.w3.org/2000/svg";

/**
 * The chart as a document of its own, like sf_drawing_document's.
 * @param {SVGSVGElement} chart
 * @returns {string}
 */
function standalone(chart) {
  const [x, y, width, height] = chart.dataset.alone.split(" ").map(Number);
  /** @type {(tag: string, attributes: object, ...children: (Node | string)[]) => Element} */
  const make = (tag, attributes, ...children) => {
    const element = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const alone = make(
    "svg",
    { class: "chart", viewBox: chart.dataset.alone, width: 1.5 * width, height: 1.5 * height },
    make("title", {}, chart.getAttribute("aria-label")),
    make("style", {}, document.getElementById("chart-style").textContent),
    make("rect", { class: "paper", x, y, width: "100%", height: "100%" }),
    ...chart.cloneNode(true).childNodes,
  );
  return new XMLSerializer().serializeToString(alone);
}

for (const link of document.querySelectorAll("a.save")) {
  const text = standalone(link.closest("figure").querySelector("svg"));
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.hidden = false;
}

// The browser's own tooltips are slow and need a mouse.
for (const title of document.querySelectorAll(".chart title")) {
  title.parentElement.dataset.tip = title.textContent;
  title.remove();
}

const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
document.body.append(tip);

/**
 * What is under the pointer, or else the marker nearest to it, if one is within reach.
 * @param {PointerEvent} event
 * @returns {SVGElement | undefined}
 */
function pointedAt(event) {
  if (event.target.dataset?.tip) return event.target;
  let nearest;
  let reach = 16;
  for (const marker of event.target.closest(".chart")?.querySelectorAll(".measured [data-tip]") ?? []) {
    const { x, y, width, height } = marker.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    if (distance < reach) [nearest, reach] = [marker, distance];
  }
  return nearest;
}

/** @param {PointerEvent} event */
function showTip(event) {
  const target = pointedAt(event);
  tip.hidden = !target;
  if (!target) return;
  tip.textContent = target.dataset.tip;
  tip.style.left = "0";
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = `${Math.max(4, Math.min(event.pageX - tip.offsetWidth / 2, room))}px`;
  tip.style.top = `${event.pageY - tip.offsetHeight - 14}px`;
}

document.addEventListener("pointermove", showTip);
document.addEventListener("pointerdown", showTip);

addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("main > details")) fold.open = true;
});
