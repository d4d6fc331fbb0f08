// Sliders for the Universal Scalability Law, over a chart that explorer.c has drawn.

/**
 * The same laws as in model/laws.c.
 * @typedef {{alpha: number, beta: number}} Law
 * @type {Record<"speedup" | "peak" | "ceiling", (law: Law, n: number) => number>}
 */
const usl = {
  speedup: ({ alpha, beta }, n) => n / (1 + alpha * (n - 1) + beta * n * (n - 1)),
  peak: ({ alpha, beta }) => (alpha + beta >= 1 ? 1 : Math.sqrt((1 - alpha) / beta)),
  ceiling: ({ alpha }) => (alpha > 1 ? 1 : 1 / alpha),
};

/**
 * An axis, from the "low high start end logarithmic" that layout.c writes.
 * @param {string} text
 */
function readAxis(text) {
  const [low, high, start, end, logarithmic] = text.split(" ").map(Number);
  const warp = logarithmic ? Math.log : Number;
  return {
    low, high, start, end,
    /** @param {number} value */
    place: (value) => start + ((end - start) * (warp(value) - warp(low))) / (warp(high) - warp(low)),
  };
}

/**
 * The law between two sizes, as far as it lies in the chart.
 * @param {(n: number) => number} throughput
 * @param {ReturnType<typeof readAxis>} x
 * @param {ReturnType<typeof readAxis>} y
 * @param {number} from
 * @param {number} to
 */
function curvePath(throughput, x, y, from, to) {
  const steps = 300;
  let path = "";
  let command = "M";
  for (let i = 0; i <= steps; i++) {
    const n = from * (to / from) ** (i / steps);
    const value = throughput(n);
    const inside = value >= 0 && value <= y.high;
    if (inside) path += `${command}${x.place(n).toFixed(1)} ${y.place(value).toFixed(1)}`;
    command = inside ? "L" : "M";
  }
  return path;
}

/**
 * @param {HTMLElement} figure
 * @param {Law} law
 */
function drawLaw(figure, law) {
  const scales = figure.querySelector(".scales");
  const x = readAxis(scales.dataset.x);
  const y = readAxis(scales.dataset.y);
  const lastN = Number(figure.dataset.lastN);
  const gamma = figure.dataset.through / usl.speedup(law, Number(figure.dataset.throughN));
  const throughput = (/** @type {number} */ n) => gamma * usl.speedup(law, n);
  const ceiling = gamma * usl.ceiling(law);
  const peak = usl.peak(law);
  const peakTop = y.place(Math.min(throughput(peak), y.high));
  const paths = {
    "guide dotted": ceiling <= y.high ? `M${x.start} ${y.place(ceiling)}H${x.end}` : "",
    guide: peak > x.low && peak <= x.high ? `M${x.place(peak)} ${y.start}V${peakTop}` : "",
    fitted: curvePath(throughput, x, y, x.low, lastN),
    extrapolated: curvePath(throughput, x, y, lastN, x.high),
  };
  scales.innerHTML = Object.entries(paths)
    .map(([style, d]) => `<g class="${style} hue10"><path class="line" d="${d}"/></g>`)
    .join("");
}

/** @param {HTMLElement} explorer */
function startExplorer(explorer) {
  const figures = [...explorer.querySelectorAll("figure")];
  const form = explorer.querySelector("form");
  const controls = form.elements;
  const digits = (/** @type {number} */ value) => String(Number(value.toPrecision(3)));
  // A slider moves as a power of its position, which is fine near zero and still reaches far.
  const powers = { alpha: 3, beta: 5 };
  const law = { alpha: 0, beta: 0 };
  const most = { alpha: 1, beta: 1 };

  function show() {
    const peak = usl.peak(law);
    const ceiling = usl.ceiling(law);
    controls.alphaValue.value = digits(law.alpha);
    controls.betaValue.value = digits(law.beta);
    controls.ceiling.value = isFinite(ceiling) ? `${digits(ceiling)}× one worker (dotted)` : "none";
    controls.peak.value = isFinite(peak)
      ? `${digits(usl.speedup(law, peak))}× at N = ${digits(peak)}`
      : "none";
    for (const name in law) controls[name].ariaValueText = digits(law[name]);
    drawLaw(figures[controls.series.selectedIndex], law);
  }

  function restart() {
    const figure = figures[controls.series.selectedIndex];
    for (const other of figures) other.hidden = other !== figure;
    for (const name in law) {
      law[name] = Number(figure.dataset[name]);
      most[name] = Math.max(figure.dataset.falls ? 10 : 1, 2 * law[name]);
      controls[name].value = controls[name].max * (law[name] / most[name]) ** (1 / powers[name]);
    }
    show();
  }

  for (const figure of figures) controls.series.add(new Option(figure.dataset.label));
  for (const name in law) {
    controls[name].addEventListener("input", () => {
      law[name] = most[name] * (controls[name].value / controls[name].max) ** powers[name];
      show();
    });
  }
  controls.series.addEventListener("change", restart);
  controls.restart.addEventListener("click", restart);
  controls.series.parentElement.hidden = figures.length === 1;
  explorer.hidden = false;
  restart();
}

document.querySelectorAll(".explorer").forEach(startExplorer);
