"use strict";
// Text from drivers and users enters the page only as text nodes and attribute values.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const pageSize = 100;
const wrongStatuses = ["fail", "crash", "timeout", "flaky"];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function entryIn(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

function readResult([id, status, against, standing, ...texts]) {
  const [message = "", detail = "", spec = "", rerun = "", output = ""] = texts.map((number) => data.texts[number]);
  const result = {id: data.texts[id], status: data.statuses[status], message, detail, spec, rerun, output, devices: []};
  result.suite = result.id.split("/")[0];
  result.standing = standing ? data.standings[standing] : "";
  result.against = against === 1;
  result.searched = `${result.id} ${message}`.toLowerCase();
  const notable = result.standing || !["pass", "skip"].includes(result.status);
  result.rank = result.against ? 0 : result.status === "not_run" ? 1 : notable ? 2 : 3;
  result.tone = result.against ? "bad" : result.status === "pass" ? "good" : notable ? "odd" : "quiet";
  return result;
}

// Devices with the same result share one entry, so a fleet's page is as short as one machine's.
function readResults() {
  const shared = new Map();
  for (const device of data.devices) {
    device.suites = new Map();
    device.against = 0;
    for (const row of device.results) {
      const result = entryIn(shared, row.length === 2 ? row[0] : row.join(), () => readResult(row));
      result.devices.push(device);
      const counts = entryIn(device.suites, result.suite, () => ({due: 0, passed: 0, against: 0, known: 0}));
      counts.due += result.status !== "skip";
      counts.passed += result.status === "pass";
      counts.against += result.against;
      counts.known += result.standing === "known";
      device.against += result.against;
    }
  }
  return [...shared.values()].sort((a, b) => a.rank - b.rank || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0));
}

const results = readResults();
const suites = [...new Set(results.map((result) => result.suite))].sort();
const titleOf = (device) => `${device.label} ${device.name}`;
const models = [...new Set(data.devices.map((device) => `${device.name}, ${device.driver}`))];
const palette = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7f7f7f", "#8a5cd6"];
const colourOf = (device) => palette[models.indexOf(`${device.name}, ${device.driver}`) % palette.length];

function listDevices(devices) {
  const named = devices.slice(0, 3).map(titleOf).join(", ");
  return devices.length > 3 ? `${named} and ${devices.length - 3} more` : named;
}

function showHeader() {
  const [words, tone] = {0: ["passed", "good"], 1: ["failed", "bad"], 3: ["incomplete", "bad"]}[data.exit];
  fill(byId("verdict"), {class: tone}, [words]);
  document.title = `clrun: ${words}`;
  const counts = new Map(data.statuses.map((status) => [status, 0]));
  for (const result of results) counts.set(result.status, counts.get(result.status) + result.devices.length);
  const totals = [...counts].filter(([, count]) => count).map(([status, count]) => `${count} ${status}`).join(", ");
  byId("about").textContent = [totals, `level ${data.level}`, `seed ${data.seed}`, data.started,
    data.baseline && `baseline ${data.baseline}`].filter(Boolean).join(" · ");
  for (const {severity, cause, cure} of data.findings) {
    const tone = {note: "quiet", problem: "odd"}[severity] ?? "bad";
    byId("findings").append(html("p", {}, html("span", {class: `tag ${tone}`}, severity), cause,
      cure && html("span", {class: "quiet"}, ` — ${cure}`)));
  }
}

function matrixCell(device, suite) {
  const counts = device.suites.get(suite);
  if (!counts) return html("td", {});
  const tone = counts.against ? "bad" : counts.passed < counts.due ? "odd" : counts.due ? "good" : "quiet";
  const remark = counts.against ? ` · ${counts.against} wrong` : counts.known ? ` · ${counts.known} known` : "";
  const button = html("button", {class: tone, type: "button"}, (counts.due ? `${counts.passed}/${counts.due}` : "skipped") + remark);
  button.onclick = () => {
    byId("device").value = data.devices.indexOf(device);
    byId("suite").value = suite;
    byId("status").value = "";
    refresh();
    byId("results-section").scrollIntoView();
  };
  return html("td", {}, button);
}

function showMatrix() {
  const rows = [...data.devices].sort((a, b) => b.against - a.against).map((device) => html("tr", {},
    html("th", {scope: "row"}, titleOf(device), html("div", {class: "quiet"}, device.driver)),
    ...suites.map((suite) => matrixCell(device, suite))));
  byId("matrix").append(
    html("thead", {}, html("tr", {}, html("th", {}), ...suites.map((suite) => html("th", {scope: "col"}, suite)))),
    html("tbody", {}, ...rows));
}

function showControls() {
  const options = (id, all, choices) => byId(id).append(
    ...[["", all], ...choices].map(([value, label]) => html("option", {value}, label)));
  const present = data.statuses.filter((status) => results.some((result) => result.status === status));
  const standings = [...new Set(results.map((result) => result.standing))].filter(Boolean);
  options("status", "every status", [["notable", "all but pass and skip"], ["wrong", "went wrong"],
    ...present.map((status) => [status, status]), ...standings.map((standing) => [standing, `baseline: ${standing}`])]);
  options("suite", "every suite", suites.map((suite) => [suite, suite]));
  options("device", "every device", data.devices.map((device, number) => [number, titleOf(device)]));
  byId("search").oninput = refresh;
  for (const id of ["status", "suite", "device"]) byId(id).onchange = refresh;
}

function readFilter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  return {
    matches: (text) => words.every((word) => text.includes(word)),
    status: byId("status").value,
    suite: byId("suite").value,
    device: data.devices[byId("device").value],
  };
}

function hasStatus(result, wanted) {
  if (wanted === "notable") return result.rank < 3;
  if (wanted === "wrong") return wrongStatuses.includes(result.status);
  return !wanted || result.status === wanted || result.standing === wanted;
}

function resultEntry(result, devices) {
  return html("div", {class: "result"},
    html("span", {class: `tag ${result.tone}`}, result.status),
    result.standing && html("span", {class: `tag ${result.tone}`}, [result.standing, result.detail].filter(Boolean).join(": ")),
    html("span", {class: "id"}, result.id),
    html("span", {class: "quiet", title: devices.map(titleOf).join("\n")}, listDevices(devices)),
    result.message && html("p", {}, result.message),
    result.output && html("details", {}, html("summary", {}, "The driver's output"), html("pre", {}, result.output)),
    result.rerun && html("pre", {class: "rerun"}, result.rerun),
    result.spec.startsWith("https://") && html("a", {href: result.spec, rel: "noreferrer"}, "Specification"));
}

function showResults(filter) {
  const chosen = results.filter((result) => hasStatus(result, filter.status) && filter.matches(result.searched) &&
    (!filter.suite || result.suite === filter.suite) && (!filter.device || result.devices.includes(filter.device)));
  byId("count").textContent = `${chosen.length} found`;
  byId("results").replaceChildren();
  // What went wrong comes first, and passes must not push the plots far down.
  let next = Math.max(10, Math.min(pageSize, chosen.filter((result) => result.rank < 3).length));
  byId("more").onclick = () => {
    const shown = byId("results").childElementCount;
    byId("results").append(...chosen.slice(shown, shown + next).map(
      (result) => resultEntry(result, filter.device ? [filter.device] : result.devices)));
    byId("more").hidden = shown + next >= chosen.length;
    next = pageSize;
  };
  byId("more").onclick();
}

// Rows of {name, note, dots}, each dot at a share of the width. Devices of one model and one value share a dot.
function dotPlot(rows, ticks) {
  const [left, width, height, top] = [400, 500, 18, 26];
  const plot = svg("svg", {viewBox: `0 0 1060 ${top + rows.length * height}`, role: "img"});
  for (const {share, label, isLimit} of ticks) {
    const x = left + share * width;
    plot.append(svg("line", {x1: x, x2: x, y1: top - 8, y2: top + rows.length * height, class: isLimit ? "limit" : ""}),
      svg("text", {x, y: 12, "text-anchor": "middle"}, label));
  }
  rows.forEach((row, number) => {
    const y = top + (number + 0.5) * height;
    plot.append(svg("line", {x1: left, x2: left + width, y1: y, y2: y}),
      svg("text", {x: left - 12, y: y + 4, "text-anchor": "end"}, row.name),
      svg("text", {x: left + width + 14, y: y + 4}, row.note));
    const dots = new Map();
    for (const dot of row.dots) entryIn(dots, colourOf(dot.device) + dot.text, () => ({...dot, devices: []})).devices.push(dot.device);
    for (const dot of dots.values()) {
      plot.append(svg("circle", {cx: left + dot.share * width, cy: y, r: 5, fill: colourOf(dot.device)},
        svg("title", {}, `${dot.text} on ${listDevices(dot.devices)}`)));
    }
  });
  const legend = models.map((model, number) =>
    html("span", {}, html("span", {style: `color: ${palette[number % palette.length]}; margin: 0 .2em`}, "●"), model));
  return [html("p", {class: "legend"}, ...legend), html("div", {class: "scroll"}, plot)];
}

// The values of one kind for each name, as [device, ...values].
function gather(kind, filter) {
  const byName = new Map();
  for (const device of filter.device ? [filter.device] : data.devices) {
    for (const [name, ...values] of device[kind]) entryIn(byName, data.texts[name], () => []).push([device, ...values]);
  }
  return [...byName].filter(([name]) => filter.matches(name.toLowerCase()));
}

function brief(value) {
  if (value >= 1e300) return "∞";
  return value >= 1e6 ? value.toExponential(1) : String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

function showAccuracy(filter) {
  // Up to the limit the scale is linear, and past it logarithmic.
  const limitShare = 0.7;
  const shareOf = (ratio) => (ratio <= 1 ? ratio * limitShare : limitShare + (1 - limitShare) * Math.min(1, Math.log10(ratio) / 3));
  const rows = gather("accuracy", filter).map(([name, entries]) => {
    const dots = entries.map(([device, worstOrNull, limit, input]) => {
      const worst = worstOrNull ?? Infinity;
      const ratio = worst === 0 ? 0 : worst / limit;
      const note = `${brief(worst)} of ${brief(limit)} ULP`;
      return {device, ratio, note, share: shareOf(ratio), text: `${note} at ${data.texts[input]}`};
    });
    const worst = dots.reduce((a, b) => (b.ratio > a.ratio ? b : a));
    return {name, dots, note: worst.note, ratio: worst.ratio};
  }).sort((a, b) => (b.ratio > a.ratio) - (b.ratio < a.ratio));
  const ticks = [[0, "0"], [0.5, "half"], [1, "limit"], [10, "10×"], [100, "100×"], [1000, "more"]]
    .map(([ratio, label]) => ({share: shareOf(ratio), label, isLimit: ratio === 1}));
  byId("accuracy-section").hidden = rows.length === 0;
  byId("accuracy").replaceChildren(...dotPlot(rows, ticks));
}

function showFigures(filter) {
  const rows = gather("figures", filter).map(([name, entries]) => {
    const largest = Math.max(...entries.map(([, value]) => value));
    const unit = data.texts[entries[0][2]];
    const dots = entries.map(([device, value]) => ({device, share: largest ? value / largest : 0, text: `${brief(value)} ${unit}`}));
    return {name, dots, note: `${brief(largest)} ${unit}`};
  });
  byId("figures-section").hidden = rows.length === 0;
  byId("figures").replaceChildren(...dotPlot(rows, [{share: 0, label: "0"}, {share: 0.5, label: "half"}, {share: 1, label: "largest"}]));
}

// A rate over time, with a line for each device, as a share of that device's best.
function showCurves(filter) {
  const [left, width, top, height] = [60, 940, 10, 160];
  byId("curves").replaceChildren(...gather("curves", filter).flatMap(([name, entries]) => {
    const plot = svg("svg", {viewBox: `0 0 1060 ${height + 2 * top}`, role: "img"});
    for (const share of [0, 0.5, 1]) {
      const y = top + (1 - share) * height;
      plot.append(svg("line", {x1: left, x2: left + width, y1: y, y2: y}),
        svg("text", {x: left - 8, y: y + 4, "text-anchor": "end"}, `${100 * share}%`));
    }
    for (const [device, rates] of entries) {
      const best = Math.max(...rates);
      const points = rates.map((rate, i) => `${left + width * i / (rates.length - 1)},${top + (1 - rate / best) * height}`);
      plot.append(svg("polyline", {points: points.join(" "), stroke: colourOf(device)}, svg("title", {}, titleOf(device))));
    }
    return [html("p", {class: "quiet"}, `${name}: each device's rate from start to end, as a share of its best.`), plot];
  }));
}

function refresh() {
  const filter = readFilter();
  showResults(filter);
  showAccuracy(filter);
  showFigures(filter);
  showCurves(filter);
}

showHeader();
showMatrix();
showControls();
refresh();
