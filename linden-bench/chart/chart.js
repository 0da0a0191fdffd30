// Draws the JSON lines of a run, from standard input, as an SVG file. Argument: the file.
import { writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { View, parse } from "vega";
import { compile } from "vega-lite";

// There is no background, so each colour must show both on white and on near black.
const INK = "#777d85";
const MET = "#2f81d6";
const MISSED = "#d1660f";

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const percent = (share) => `${figure(100 * share)}%`;

function bar({ row, work, ratio, atLeast, atMost, met, claimsLost, claimsLostTarget }) {
  const margin = atMost ? atMost / ratio : ratio / atLeast;
  const note = atMost
    ? `${figure(ratio)}× the time; target ${figure(atMost)}× or less`
    : `${figure(ratio)}× the speed; target ${figure(atLeast)}×`;
  const lost = claimsLostTarget ? [`${percent(claimsLost)} of claims lost; target under ${percent(claimsLostTarget)}`] : [];
  const lines = `${row}. ${work}`.match(/\S.{0,56}(?=\s|$)/g);
  return { label: lines.join("\n"), margin, note: [note, ...lost], verdict: met ? "target met" : "target missed" };
}

function chart(bars) {
  const margins = bars.map(({ margin }) => Math.log2(margin));
  const low = Math.floor(Math.min(-1, ...margins) - 0.1);
  const high = Math.ceil(Math.max(1, ...margins) + 0.1);
  const step = Math.ceil((high - low) / 6);
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => low + i).filter((power) => power % step === 0);
  const width = 260;
  const x = {
    field: "margin",
    type: "quantitative",
    scale: { type: "log", domain: [2 ** low, 2 ** high] },
    axis: {
      title: "Speed as a multiple of the target",
      values: ticks.map((power) => 2 ** power),
      labelExpr: "datum.value < 1 ? '1/' + 1 / datum.value : datum.value",
    },
  };
  const labels = { title: null, labelLimit: 0, labelPadding: 8, labelExpr: "split(datum.label, '\\n')" };
  const y = { field: "label", type: "nominal", sort: null, axis: labels };
  const color = {
    field: "verdict",
    scale: { domain: ["target met", "target missed"], range: [MET, MISSED] },
    legend: { title: null, orient: "none", direction: "horizontal", legendX: 0, legendY: -26 },
  };
  return {
    description: "Linden's speed in each benchmark, against its target",
    background: null,
    width,
    height: 36 * bars.length,
    // Without a browser, Vega much overrates the width of text.
    autosize: "none",
    padding: { left: 430, right: 285, top: 36, bottom: 44 },
    data: { values: bars },
    layer: [
      { mark: { type: "bar", height: 14 }, encoding: { x, x2: { datum: 1 }, y, color } },
      { mark: { type: "rule", color: INK, strokeWidth: 1.5 }, data: { values: [{ margin: 1 }] }, encoding: { x } },
      {
        mark: {
          type: "text", x: width + 10, align: "left", color: INK, fontSize: 13, lineHeight: 14,
          dy: { expr: "7 - 7 * length(datum.note)" },
        },
        encoding: { y, text: { field: "note" } },
      },
    ],
    config: {
      view: { stroke: null },
      legend: { labelColor: INK, labelFontSize: 13 },
      axis: {
        domain: false, ticks: false, gridColor: INK, gridOpacity: 0.25,
        labelColor: INK, labelFontSize: 13, titleColor: INK, titleFontSize: 13, titleFontWeight: "normal",
      },
    },
  };
}

const measurements = (await text(process.stdin)).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
const bars = measurements.filter(({ row, ratio }) => Number.isInteger(row) && ratio).map(bar);
if (bars.length === 0) {
  console.error("No line of the input has a ratio: give the output of ./dev bench");
  process.exit(1);
}
await writeFile(process.argv[2], await new View(parse(compile(chart(bars)).spec), { renderer: "none" }).toSVG());
