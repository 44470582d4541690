// A line chart, with an optional band of doubt around its first line.
import { h, svg } from "./dom.js";

const MARGIN = { left: 44, right: 14, top: 10, bottom: 26 };
const HEIGHT = 200;
const MOST_DOTS = 30;

/** `lines` holds {name, points: [[x, y]]}, and `band` holds [x, low, high]. */
export function chart({ title, xName, lines, band = [], bandName, range, yText, zero = false }) {
  const picture = svg("svg", { role: "img", "aria-label": title, height: HEIGHT });
  const draw = (width) =>
    picture.replaceChildren(...shapes(width, { lines, band, range, yText, zero }));
  const legend = [
    lines.map(({ name }, at) => h(`span.key.line-${at}`, name)),
    bandName && h("span.key.band", bandName),
  ];
  const figure = h("figure.chart", picture, h("figcaption", h("span", legend), xName));
  // Drawn at its real size, so that the labels stay readable on a narrow screen.
  new ResizeObserver(([seen]) => seen.contentRect.width && draw(seen.contentRect.width)).observe(
    figure,
  );
  return figure;
}

function shapes(width, { lines, band, range, yText, zero }) {
  const xs = lines[0].points.map(([x]) => x);
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  const yTicks = ticks(...range);
  const [low, high] = [yTicks[0], yTicks.at(-1)];
  const right = width - MARGIN.right;
  const across = (x) =>
    MARGIN.left + (right - MARGIN.left) * (last > first ? (x - first) / (last - first) : 0.5);
  const up = (y) =>
    MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (high - y)) / (high - low);
  const path = (points) => points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ");
  const outline = [...band.map(([x, y]) => [x, y]), ...band.map(([x, , y]) => [x, y]).reverse()];
  const xTicks = last > first ? ticks(first, last).filter((x) => x >= first && x <= last) : xs;
  return [
    svg("polygon.band", { points: path(outline) }),
    ...yTicks.flatMap((y) => [
      svg(zero && y === 0 ? "line.zero" : "line", { x1: MARGIN.left, x2: right, y1: up(y), y2: up(y) }),
      svg("text", { x: MARGIN.left - 8, y: up(y) + 4, "text-anchor": "end" }, yText(y)),
    ]),
    ...xTicks
      .filter(Number.isInteger)
      .map((x) => svg("text", { x: across(x), y: HEIGHT - 6, "text-anchor": "middle" }, x)),
    ...lines.map(({ points }, at) =>
      svg(
        `g.line-${at}`,
        svg("polyline", { points: path(points) }),
        points.length <= MOST_DOTS &&
          points.map(([x, y]) => svg("circle", { cx: across(x), cy: up(y), r: 3 })),
      ),
    ),
  ];
}

/** Round numbers that take in both ends. */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((each) => each * power >= rough - 1e-9);
  const [from, to] = [Math.floor(low / step), Math.ceil(high / step)];
  const count = Math.max(to - from, 1) + 1;
  return Array.from({ length: count }, (_, at) => Number(((from + at) * step).toPrecision(10)));
}
