// Shows what a job found. Names from a model go in only as text.
import { drawNeighbours } from "./drawing.js";

const NODES_AT_ONCE = 3;

export function add(parent, tag, text = "", className = "") {
  const element = Object.assign(document.createElement(tag), { textContent: text, className });
  parent.append(element);
  return element;
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const isError = (finding) => finding.severity === "error";

export function sizeText(bytes) {
  const [unit, size] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${(bytes / size).toFixed(1)} ${unit}`;
}

function showNodes(list, findings) {
  for (const finding of findings) {
    const item = add(list, "li");
    const line = add(item, "p");
    add(line, "code", finding.node);
    line.append(finding.node && finding.cause ? ": " : "", finding.cause);
    if (finding.sources) {
      drawNeighbours(add(item, "div", "", "drawing"), finding);
    }
  }
}

// The findings with one message, of which there may be thousands.
function showGroup(parent, findings) {
  const [{ severity, rule, message, advice, fixable }] = findings;
  const article = add(parent, "article", "", severity);
  add(article, "h3", message);
  const facts = [isError(findings[0]) ? "Error" : "Warning", rule, fixable ? "can be repaired" : "no exact repair"];
  add(article, "p", facts.join(" · "), "facts");
  add(article, "p", advice);
  const list = add(article, "ul");
  const more = add(article, "button");
  const showMore = (number) => {
    showNodes(list, findings.slice(list.children.length, list.children.length + number));
    const left = findings.length - list.children.length;
    Object.assign(more, { hidden: left === 0, textContent: `Show more (${count(left, "node")} left)` });
  };
  more.onclick = () => showMore(10 * NODES_AT_ONCE);
  showMore(NODES_AT_ONCE);
}

function showFindings(parent, heading, findings) {
  const groups = new Map();
  for (const finding of [...findings].sort((a, b) => isError(b) - isError(a))) {
    const key = [finding.rule, finding.message, finding.fixable].join();
    groups.set(key, groups.get(key) ?? []).get(key).push(finding);
  }
  if (groups.size > 0) {
    add(parent, "h2", heading);
  }
  groups.forEach((group) => showGroup(parent, group));
}

function showDownloads(parent, outputs) {
  const list = add(parent, "p", "", "downloads");
  for (const file of outputs) {
    const link = add(list, "a", `Download ${file.name} (${sizeText(file.size)})`);
    Object.assign(link, { href: URL.createObjectURL(file), download: file.name });
  }
  if (outputs.length > 1) {
    add(parent, "p", "Keep these files in one folder, under these names.");
  }
}

export function clearResults(parent) {
  parent.querySelectorAll("a[download]").forEach((link) => URL.revokeObjectURL(link.href));
  parent.replaceChildren();
}

export function showResults(parent, result) {
  const { outputs, findings, log_findings = [], notes = [], unknown_error } = result;
  if (outputs.length > 0) {
    showDownloads(parent, outputs);
  }
  showFindings(parent, "What the log says", log_findings);
  if (unknown_error) {
    add(parent, "p", `This error in the log is not known: ${unknown_error}`, "note");
  }
  notes.forEach((note) => add(parent, "p", note, "note"));

  const identity = (finding) => JSON.stringify([finding.rule, finding.node]);
  const shown = new Set(log_findings.map(identity));
  const heading = outputs.length ? "What remains" : shown.size ? "Also in the model" : "Findings";
  showFindings(parent, heading, findings.filter((finding) => !shown.has(identity(finding))));
}

export function summary({ action, model }, result) {
  const findings = model ? result.findings : result.log_findings;
  const errors = findings.filter(isError).length;
  const found = `${count(errors, "error")} and ${count(findings.length - errors, "warning")}`;
  if (!model) {
    return result.unknown_error ? "The log's error is not known." : `The log shows ${found}.`;
  }
  const target = result.target ?? "onnx";
  if (action === "check") {
    return `${model} has ${found} for ${target}.`;
  }
  const made = `${count(result.changes, "change")}, from ${count(result.nodes_before, "node")} to ${result.nodes_after}`;
  return action === "fix" ? `Made ${made}. ${found} remain for ${target}.` : `Made ${made}.`;
}
