/** @file Plots of running totals. */

import { make, svg } from "../dom.js";

/** Hues this far apart stay unlike each other for any number of people. */
const GOLDEN_ANGLE = 137.5;

/**
 * @param {{hue: number, totals: number[], isOwn: boolean}[]} curves A total after each night.
 * @param {(total: number) => string} write
 */
export function plotTotals(curves, write) {
  const nights = curves[0]?.totals.length ?? 0;
  const lines = curves.map(({ hue, totals, isOwn }) => ({
    points: [0, ...totals].map((total, night) => [night / nights, total]),
    stroke: colour(hue),
    isOwn,
  }));
  const ends = ["Start", nights === 1 ? "1 night" : `${nights} nights`];
  const words = "Each person's running total, night by night. The table has the figures.";
  return make("div", { class: "chart" }, ...plot(lines, write, ends, words));
}

/**
 * The axes and the drawing that go in a `.chart`.
 * @param {{points: number[][], stroke?: string, isOwn?: boolean}[]} lines A point is how far along
 *   it is, from 0 to 1, and a total.
 * @param {(total: number) => string} write
 * @param {string[]} ends The words under the first point and the last.
 * @param {string} words For a screen reader.
 */
export function plot(lines, write, ends, words) {
  const totals = lines.map(({ points }) => points.map(([, total]) => total));
  const low = Math.min(0, ...totals.map((each) => Math.min(...each)));
  const high = Math.max(0, ...totals.map((each) => Math.max(...each)));
  const y = (/** @type {number} */ total) => (100 * (high - total)) / (high - low || 1);
  const paths = lines.map(({ points, stroke = "", isOwn }) => {
    const steps = points.map(([along, total]) => `${100 * along} ${y(total)}`);
    const path = svg("path", { class: isOwn ? "own" : "", d: `M${steps.join("L")}` });
    path.style.stroke = stroke;
    return path;
  });
  return [
    axis([write(high), write(low)]),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": words },
      svg("path", { class: "zero", d: `M0 ${y(0)}H100` }),
      ...paths,
    ),
    axis(ends),
  ];
}

/** @param {string[]} ends */
function axis(ends) {
  const labels = ends.map((end) => make("span", {}, end));
  return make("p", { class: "axis", "aria-hidden": "true" }, ...labels);
}

/**
 * The mark that goes beside a name, in the colour of its curve.
 * @param {number} hue
 */
export function dot(hue) {
  const mark = make("i", { class: "curve-key" });
  mark.style.background = colour(hue);
  return mark;
}

/** @param {number} hue */
function colour(hue) {
  return `hsl(${42 + hue * GOLDEN_ANGLE} 75% 66%)`;
}
