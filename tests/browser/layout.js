// Evaluates to a list of whatever overlaps, is cut off or is too small to read.
(() => {
  const SLACK = 1;
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const shown = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((element) => element.getClientRects().length > 0);
  const name = (element) => `<${element.tagName}> ${element.textContent.slice(0, 40)}`;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const within = (a, b) =>
    a.left >= b.left - SLACK && a.right <= b.right + SLACK &&
    a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;

  function checkApart(elements, others = elements) {
    const boxes = others.map(box);
    for (const element of elements) {
      const own = box(element);
      const hit = others.find((other, i) => other !== element && overlap(own, boxes[i]));
      if (hit) faults.push(`${name(element)} overlaps ${name(hit)}`);
    }
  }

  const root = document.documentElement;
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  if (document.body && root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  for (const element of shown(document, "h1, h2, h3, p, li, dt, dd, pre, figcaption, .table, label"))
    if (element.scrollWidth > element.clientWidth + SLACK) faults.push(`${name(element)} is cut off`);
  for (const parent of shown(document, "main, details, figure, dl, .explorer, .controls"))
    checkApart(shown(parent, ":scope > *"));

  for (const chart of shown(document, "svg")) {
    const labels = shown(chart, "text");
    checkApart(labels);
    checkApart(labels, shown(chart, ".measured > path:not(.line, .whiskers), .bars > path"));
    for (const element of shown(chart, "text, path:not([d=''])"))
      if (!within(box(element), box(chart))) faults.push(`${name(element)} leaves its chart`);
    for (const label of labels)
      if (parseFloat(getComputedStyle(label).fontSize) * chart.getScreenCTM().a < 10)
        faults.push(`${name(label)} is under 10 px`);
  }
  return faults;
})();
