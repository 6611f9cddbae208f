// Starts the worker, and carries out its frames.

/** In milliseconds. A frame that says "computing" waits so long for the finished one. */
const GRACE = 40;
/** Also in milliseconds. Safari keeps only the last of the downloads that begin together. */
const BETWEEN_DOWNLOADS = 250;
const TIME_TO_DOWNLOAD = 600_000;
/** The same as the program's own seeds, which are short enough to type. */
const FRESH_SEEDS = 1_000_000;

const notice = element("#notice", HTMLElement);
const workerSource = new Blob([element("#worker", HTMLElement).textContent], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(workerSource));

let sent = 0;
/** The frame on screen. @type {Frame | undefined} */
let shown;
/** @type {{ frame: Frame, received: number } | undefined} */
let waiting;
let graceTimer = 0;

/** @param {ToWorker} message */
function send(message) {
  sent += 1;
  grid.setAttribute("aria-busy", "true");
  worker.postMessage(message);
}

function showWaiting() {
  clearTimeout(graceTimer);
  graceTimer = 0;
  if (!waiting) return;
  const { frame, received } = waiting;
  waiting = undefined;

  paint(frame);
  if (frame.takes_text !== (shown?.takes_text ?? false)) {
    emptyField();
    if (frame.takes_text) field.focus();
    else field.blur();
  }
  shown = frame;
  notice.hidden = true;
  grid.setAttribute("aria-busy", String(frame.is_busy || received < sent));
}

/** @param {Frame["downloads"][number]} file @param {number} place among those of one save */
function download({ name, text }, place) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  setTimeout(() => link.click(), place * BETWEEN_DOWNLOADS);
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_DOWNLOAD);
}

worker.addEventListener("message", ({ data: { received, json } }) => {
  /** @type {Frame} */
  const frame = JSON.parse(json);
  if (frame.storage) store(frame.storage);
  frame.downloads.forEach(download);
  if (frame.link !== null) writeLink(frame.link, received);

  waiting = { frame, received };
  if (frame.is_busy) graceTimer ||= setTimeout(showWaiting, GRACE);
  else requestAnimationFrame(showWaiting);
});

worker.addEventListener("error", () => {
  worker.terminate();
  notice.hidden = false;
  notice.textContent = shown
    ? `dicesum has stopped. Load the page again.${hasStorageFailed ? "" : " Your tally is kept."}`
    : "dicesum could not start. Try the address without the part after #, or a newer browser.";
});

let sentSize = "";

function sendSize() {
  const size = fitToWindow();
  if (String(size) !== sentSize) send({ input: { size } });
  sentSize = String(size);
}

const wasm = element("#wasm", HTMLElement).textContent;
send({ start: { wasm, seed: Math.floor(Math.random() * FRESH_SEEDS), link: readLink(), stored: stored() } });
sendSize();
addEventListener("hashchange", () => send({ input: { link: readLink() } }));
addEventListener("resize", sendSize);
visualViewport?.addEventListener("resize", sendSize);
