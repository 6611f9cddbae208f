// Fits the grid of cells to the window, and paints frames on it. Text is only ever set as text.

/** In pixels. Between these, the letters are as large as leaves room for the usual grid. */
const SMALLEST_LETTER = matchMedia("(pointer: coarse)").matches ? 11 : 16;
const LARGEST_LETTER = 22;
const USUAL_GRID = { columns: 80, rows: 24 };
const LINE_HEIGHT = 1.2;
const ROUNDING_OF_ZOOM = 8;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function element(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

const room = element("main", HTMLElement);
const grid = element("#screen", HTMLElement);
const shapes = element("#shapes", SVGElement);
const rows = element("#rows", HTMLElement);
const field = element("#field", HTMLTextAreaElement);
const fileButton = element("#choose", HTMLElement);

let letterSize = LARGEST_LETTER;
let fittedWindow = [0, 0];
let cell = { width: 1, height: 1 };
/** A row that has not changed is left alone, and so stays selected. @type {string[]} */
let paintedRows = [];

/** @param {number} size of the font */
function widthOfLetter(size) {
  const ruler = document.createElement("span");
  ruler.textContent = "0".repeat(100);
  grid.style.fontSize = `${size}px`;
  grid.append(ruler);
  const width = ruler.getBoundingClientRect().width / 100;
  ruler.remove();
  return width;
}

function largestThatFits() {
  const fits = (/** @type {number} */ size) =>
    widthOfLetter(size) * USUAL_GRID.columns <= room.clientWidth &&
    Math.round(size * LINE_HEIGHT) * USUAL_GRID.rows <= room.clientHeight;
  let size = LARGEST_LETTER;
  while (size > SMALLEST_LETTER && !fits(size)) size -= 1;
  return size;
}

/** @returns {Pair} the columns and the rows */
function fitToWindow() {
  // A tablet's keyboard covers the window without making it smaller.
  const seen = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  document.body.style.height = `${seen}px`;

  // The browser's zoom leaves the window its real pixels. Fitting the letters again would undo it.
  const pixels = [innerWidth, seen].map((it) => it * devicePixelRatio);
  if (pixels.some((it, side) => Math.abs(it - fittedWindow[side]) > ROUNDING_OF_ZOOM)) {
    [letterSize, fittedWindow] = [largestThatFits(), pixels];
  }

  cell = { width: widthOfLetter(letterSize), height: Math.round(letterSize * LINE_HEIGHT) };
  const columns = Math.floor(room.clientWidth / cell.width);
  grid.style.setProperty("--row", `${cell.height}px`);
  grid.style.setProperty("--column", `${cell.width}px`);
  grid.style.width = `${columns * cell.width}px`;
  return [columns, Math.floor(room.clientHeight / cell.height)];
}

/** @param {MouseEvent} event @returns {Pair} */
function cellAt(event) {
  const { left, top } = grid.getBoundingClientRect();
  const column = Math.floor((event.clientX - left) / cell.width);
  return [Math.max(column, 0), Math.max(Math.floor((event.clientY - top) / cell.height), 0)];
}

/** @param {TextRun} run */
function spanOf({ text, columns, ink, is_bold }) {
  const span = document.createElement("span");
  span.textContent = text;
  span.style.width = `calc(${columns} * var(--column))`;
  span.style.color = ink ?? "transparent";
  span.style.fontWeight = is_bold ? "bold" : "";
  return span;
}

/** @param {Frame["picture"]["paths"][number]} shape */
function pathOf([layer, colour, outline]) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", layer);
  path.setAttribute("d", outline);
  path.style.color = colour;
  return path;
}

/** @param {Frame} frame */
function paint({ picture, cursor, takes_file }) {
  shapes.setAttribute("viewBox", picture.view_box);
  shapes.replaceChildren(...picture.paths.map(pathOf));

  while (rows.children.length > picture.rows.length) rows.lastChild?.remove();
  paintedRows = picture.rows.map((runs, index) => {
    const row = rows.children[index] ?? rows.appendChild(document.createElement("div"));
    const content = JSON.stringify(runs);
    if (content !== paintedRows[index]) row.replaceChildren(...runs.map(spanOf));
    return content;
  });

  const [column, row] = cursor ?? [0, 0];
  field.style.opacity = cursor ? "1" : "0";
  field.style.left = `${column * cell.width}px`;
  field.style.top = fileButton.style.top = `${row * cell.height}px`;
  fileButton.hidden = !takes_file;
}
