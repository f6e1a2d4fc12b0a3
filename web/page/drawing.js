// Draws a node with what feeds it above, and what reads it below. Names go in only as text.

const COLUMN = 168;
const ROW = 78;
const BOX_WIDTH = 150;
const BOX_HEIGHT = 40;
const LETTERS = 22;

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.textContent = text;
  parent.append(element);
  return element;
}

// The end of a name tells most, and the start of a type.
const lastLetters = (text) => (text.length > LETTERS ? `…${text.slice(1 - LETTERS)}` : text);
const firstLetters = (text) => (text.length > LETTERS ? `${text.slice(0, LETTERS - 1)}…` : text);

const columns = (box) => box.sources.reduce((sum, source) => sum + columns(source), 0) || 1;
const rows = (box) => 1 + Math.max(0, ...box.sources.map(rows));

function drawBox(svg, box, x, y, kind = box.is_node ? "node" : "tensor") {
  const group = add(svg, "g", { class: kind, transform: `translate(${x} ${y})` });
  add(group, "title", {}, [box.title, box.name, box.type].filter(Boolean).join("\n"));
  add(group, "rect", { x: -BOX_WIDTH / 2, width: BOX_WIDTH, height: BOX_HEIGHT, rx: 6 });
  add(group, "text", { y: 17, class: "op" }, firstLetters(box.title));
  add(group, "text", { y: 32 }, lastLetters(box.name));
}

// The label stands at the end of the edge that no other edge shares.
function drawEdge(svg, fromX, toX, fromY, type, labelAtStart) {
  const top = fromY + BOX_HEIGHT;
  const bottom = fromY + ROW;
  const middle = (top + bottom) / 2;
  add(svg, "path", { d: `M${fromX} ${top}C${fromX} ${middle} ${toX} ${middle} ${toX} ${bottom}` });
  const place = labelAtStart ? { x: fromX, y: top + 13 } : { x: toX, y: bottom - 5 };
  add(svg, "text", { ...place, class: "type" }, firstLetters(type));
}

function drawTree(svg, box, x, y, kind) {
  let left = x - (columns(box) * COLUMN) / 2;
  for (const source of box.sources) {
    const sourceX = left + (columns(source) * COLUMN) / 2;
    drawEdge(svg, sourceX, x, y - ROW, source.type, true);
    drawTree(svg, source, sourceX, y - ROW);
    left += columns(source) * COLUMN;
  }
  drawBox(svg, box, x, y, kind);
}

export function drawNeighbours(parent, { op, node, sources, readers }) {
  const centre = { title: op, name: node, sources };
  const width = Math.max(columns(centre), readers.length) * COLUMN;
  const y = (rows(centre) - 1) * ROW + 2;
  const height = y + (readers.length ? ROW : 0) + BOX_HEIGHT + 2;
  const titles = (boxes) => boxes.map((box) => box.title).join(", ") || "nothing";
  const label = `${op} reads ${titles(sources)}, and is read by ${titles(readers)}`;
  const svg = add(parent, "svg", { width, height, role: "img", "aria-label": label });

  drawTree(svg, centre, width / 2, y, "marked");
  readers.forEach((reader, index) => {
    const x = width / 2 + (index - (readers.length - 1) / 2) * COLUMN;
    drawEdge(svg, width / 2, x, y, reader.type, false);
    drawBox(svg, reader, x, y + ROW);
  });
}
