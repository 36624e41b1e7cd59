const THEME = {
  background: null,
  font: "Arial, Helvetica, sans-serif",
  padding: { top: 6, right: 8, bottom: 2, left: 2 },
  aria: false, // each chart's table says it better
  view: { stroke: null },
  text: { fontSize: 12 },
  axis: {
    labelColor: "var(--quiet)", titleColor: "var(--quiet)", gridColor: "var(--faint)", domain: false, ticks: false,
    labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal", labelPadding: 5, labelLimit: 0,
  },
  axisX: { labelOverlap: true, labelSeparation: 6 },
};
const tip = document.getElementById("tip");

// Shows the row of the chart's table that a mark stands for.
function showRow(table, event, item) {
  const row = item?.datum?.row ?? item?.datum?.datum?.row;
  tip.hidden = row === undefined;
  if (tip.hidden) return;
  const names = table.tHead.rows[0].cells;
  const [first, ...cells] = table.tBodies[0].rows[row].cells;
  const values = cells.filter((cell) => cell.textContent !== "-");
  tip.textContent = [
    first.textContent,
    ...values.map((cell) => `${names[cell.cellIndex].textContent}: ${cell.textContent}`),
  ].join("\n");
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 12, room))}px`;
  tip.style.top = `${Math.max(4, event.clientY - tip.offsetHeight - 12)}px`;
}

async function draw(figure) {
  const plot = figure.querySelector(".plot");
  const category = [...figure.querySelectorAll(".legend li")].map((item) => item.style.getPropertyValue("--colour"));
  const spec = {
    ...JSON.parse(figure.querySelector("script").textContent),
    width: "container",
    autosize: { type: "fit-x", contains: "padding" },
    config: { ...THEME, range: category.length ? { category } : {} },
  };
  // With ast, expressions are interpreted, and the page need not allow eval.
  const options = { mode: "vega-lite", renderer: "svg", ast: true, actions: false, tooltip: false, defaultStyle: false };
  const { view } = await vegaEmbed(plot, spec, options);
  const table = figure.querySelector("table");
  for (const name of ["pointermove", "click"]) view.addEventListener(name, (event, item) => showRow(table, event, item));
  plot.addEventListener("mouseleave", () => (tip.hidden = true));
}

// A table too wide for the screen is shown as several, each with the row names, so that no figure is half hidden.
function split(box) {
  box.querySelectorAll(".part").forEach((part) => part.remove());
  box.classList.remove("is-split");
  const whole = box.querySelector("table");
  if (whole.offsetWidth <= box.clientWidth) return;
  const widths = [...whole.rows[0].cells].map((cell) => cell.offsetWidth + 1);
  const nNames = Number(box.dataset.names);
  const room = box.clientWidth - widths.slice(0, nNames).reduce((sum, width) => sum + width, 0);
  for (let start = nNames, end; start < widths.length; start = end) {
    let used = widths[start];
    for (end = start + 1; used + widths[end] <= room; end++) used += widths[end];
    const part = whole.cloneNode(true);
    part.className = "part";
    for (const row of part.rows) {
      [...row.cells].filter((_, i) => i >= nNames && (i < start || i >= end)).forEach((cell) => cell.remove());
    }
    box.append(part);
  }
  box.classList.add("is-split");
}

const splitAll = () => document.querySelectorAll("figure > .rows, details[open] > .rows").forEach(split);
splitAll();
addEventListener("resize", splitAll);
addEventListener("toggle", splitAll, true);
addEventListener("scroll", () => (tip.hidden = true));
Promise.all([...document.querySelectorAll("figure.chart")].map(draw)).then(() => document.body.classList.add("is-drawn"));
