// Turns keys, taps, the wheel and files into messages. The browser keeps its own shortcuts.

/** @type {Record<string, string | undefined>} */
const KEYS = {
  ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Up", ArrowDown: "Down",
  ShiftArrowLeft: "ShiftLeft", ShiftArrowRight: "ShiftRight",
  Home: "Home", End: "End", PageUp: "PageUp", PageDown: "PageDown",
  Tab: "Tab", ShiftTab: "ShiftTab", Enter: "Enter", Escape: "Esc",
  Backspace: "Backspace", Delete: "Delete",
};
/** At a prompt only. No browser has a use for these there. @type {Record<string, Key | undefined>} */
const EDITING_KEYS_WITH_CTRL = {
  ArrowLeft: "CtrlLeft", ArrowRight: "CtrlRight", Delete: "CtrlDelete",
  Backspace: { Ctrl: "w" }, y: { Ctrl: "y" },
};

/** In milliseconds, for a button that is held. */
const FIRST_REPEAT = 400;
const NEXT_REPEAT = 60;
/** In pixels, for one turn of the wheel. */
const STRIDE = 40;

/** What has been sent of the text in the field. @type {string[]} */
let sentOfField = [];

/** @param {Key} key */
function press(key) {
  send({ input: { key } });
}

function emptyField() {
  field.value = "";
  sentOfField = [];
}

/** @param {KeyboardEvent} event @returns {Key | undefined} */
function keyOf(event) {
  const isSign = [...event.key].length === 1;
  // AltGr is Ctrl and Alt on Windows. On a Mac, Alt alone types signs.
  const typesSign = event.getModifierState("AltGraph") || (event.altKey && /Mac|iP/.test(navigator.platform));
  if (isSign && typesSign && !event.metaKey) return { Char: event.key };
  if (event.altKey || event.metaKey || event.isComposing) return undefined;
  if (event.ctrlKey) return shown?.takes_text ? EDITING_KEYS_WITH_CTRL[event.key] : undefined;
  if (isSign) return { Char: event.key };
  return (event.shiftKey ? KEYS[`Shift${event.key}`] : undefined) ?? KEYS[event.key];
}

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (key === undefined) return;
  event.preventDefault();
  // Held a moment too long, it would give away one answer after another.
  if (event.repeat && key === "Enter") return;
  emptyField();
  press(key);
});

// Keyboards on a screen, and accents, name no key. They rewrite the field's last word instead.
field.addEventListener("input", () => {
  const text = [...field.value];
  const firstChange = sentOfField.findIndex((sign, index) => sign !== text[index]);
  const kept = firstChange < 0 ? sentOfField.length : firstChange;
  sentOfField.slice(kept).forEach(() => press("Backspace"));
  sentOfField = text;

  const added = text.slice(kept).join("");
  if (/[\t\n]/.test(added.trim())) return send({ input: { paste: added } });
  for (const sign of added) press(sign === "\n" ? "Enter" : { Char: sign });
  if (added.endsWith("\n")) emptyField();
});

/** @param {Event} event @param {DataTransfer | null} data */
function takeTransfer(event, data) {
  event.preventDefault();
  // Cells that are copied from a spreadsheet come with a picture of them.
  const [text, file] = [data?.getData("text/plain"), data?.files[0]];
  if (data && data.files.length > 1) send({ input: "several_files" });
  else if (file && (event.type === "drop" || !text)) send({ file });
  else if (text) send({ input: { paste: text } });
}

addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());

const picker = element("#picker", HTMLInputElement);
picker.addEventListener("change", () => {
  for (const file of picker.files ?? []) send({ file });
  picker.value = "";
});

const scrolled = { x: 0, y: 0 };

/** @param {number} x @param {number} y in pixels */
function scrollAlong(x, y) {
  const axis = Math.abs(x) > Math.abs(y) ? "x" : "y";
  scrolled[axis] += { x, y }[axis];
  if (Math.abs(scrolled[axis]) < STRIDE) return;
  const [back, forth] = axis === "x" ? ["WheelLeft", "WheelRight"] : ["WheelUp", "WheelDown"];
  press(scrolled[axis] < 0 ? back : forth);
  scrolled[axis] = 0;
}

room.addEventListener("wheel", (event) => {
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : STRIDE;
  if (!event.ctrlKey) scrollAlong(event.deltaX * pixels, event.deltaY * pixels);
}, { passive: true });

/** Where the pointer was last, while it is down. @type {PointerEvent | undefined} */
let pointer;
/** Otherwise a mouse selects text, and a finger scrolls. */
let isDrawing = false;

rows.addEventListener("pointerdown", (event) => {
  pointer = event.isPrimary && event.button === 0 ? event : undefined;
  isDrawing = pointer !== undefined && shown?.takes_drags === true;
  rows.classList.toggle("drawing", isDrawing);
  if (!isDrawing) return;
  rows.setPointerCapture(event.pointerId);
  send({ input: { click: cellAt(event) } });
});

rows.addEventListener("pointermove", (event) => {
  if (pointer?.pointerId !== event.pointerId || event.buttons === 0) return;
  if (isDrawing) {
    send({ input: { drag: cellAt(event) } });
  } else if (event.pointerType === "touch") {
    // A row that is painted anew would take the finger with it.
    rows.setPointerCapture(event.pointerId);
    scrollAlong(2 * (pointer.clientX - event.clientX), 2 * (pointer.clientY - event.clientY));
  }
  pointer = event;
});

// Quick clicks on a key must each count, and not select its word.
rows.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());

rows.addEventListener("click", (event) => {
  if (isDrawing || getSelection()?.toString()) return;
  send({ input: { click: cellAt(event) } });
  // Some tablets show their keyboard only in answer to a tap.
  if (shown?.takes_text) showKeyboard();
});

function showKeyboard() {
  field.blur();
  field.focus();
}

element("#keyboard", HTMLElement).addEventListener("click", showKeyboard);

let repeater = 0;

/** @param {string} key @param {number} pause */
function repeat(key, pause) {
  repeater = setTimeout(() => {
    press(key);
    repeat(key, NEXT_REPEAT);
  }, pause);
}

for (const button of document.querySelectorAll("button")) {
  const key = button.dataset.key;
  if (key === undefined) continue;
  // The field keeps the focus, and so its keyboard.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("pointerdown", () => {
    clearTimeout(repeater);
    emptyField();
    press(key);
    if ("repeats" in button.dataset) repeat(key, FIRST_REPEAT);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(end, () => clearTimeout(repeater));
  }
}
