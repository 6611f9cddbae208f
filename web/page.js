// Starts the worker, and carries out its frames: the picture, the address, storage and downloads.

/** In milliseconds. A frame that says "computing" waits so long for the finished one. */
const GRACE = 40;
const STORAGE_PREFIX = "dicesum ";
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

/** The tab's own storage comes last, and so wins where two tabs have tallies of the same dice. */
function storedTallies() {
  try {
    const entries = Object.entries({ ...localStorage, ...sessionStorage });
    return entries.filter(([key]) => key.startsWith(STORAGE_PREFIX)).map(([, value]) => value);
  } catch {
    return [];
  }
}

let hasWarnedOfStorage = false;

/** @param {Frame["storage"][number]} change */
function store([key, value]) {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (value === null) storage.removeItem(STORAGE_PREFIX + key);
      else storage.setItem(STORAGE_PREFIX + key, value);
    }
  } catch {
    if (!hasWarnedOfStorage) send({ input: "storage_failed" });
    hasWarnedOfStorage = true;
  }
}

/** @param {Frame["downloads"][number]} file */
function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

worker.addEventListener("message", ({ data: { received, json } }) => {
  /** @type {Frame} */
  const frame = JSON.parse(json);
  frame.storage.forEach(store);
  frame.downloads.forEach(download);
  if (frame.link !== null && received === sent) history.replaceState(null, "", `#${frame.link}`);

  waiting = { frame, received };
  if (frame.is_busy) graceTimer ||= setTimeout(showWaiting, GRACE);
  else requestAnimationFrame(showWaiting);
});

worker.addEventListener("error", () => {
  worker.terminate();
  notice.hidden = false;
  if (shown) notice.textContent = "dicesum has stopped. Load the page again. Your tally is kept.";
});

let sentSize = "";

function sendSize() {
  const size = fitToWindow();
  if (String(size) !== sentSize) send({ input: { size } });
  sentSize = String(size);
}

function sendLink() {
  send({ input: { link: location.hash.slice(1) } });
}

const wasm = element("#wasm", HTMLElement).textContent;
send({ start: { wasm, seed: Math.floor(Math.random() * FRESH_SEEDS), stored: storedTallies() } });
sendLink();
sendSize();
addEventListener("hashchange", sendLink);
addEventListener("resize", sendSize);
visualViewport?.addEventListener("resize", sendSize);
