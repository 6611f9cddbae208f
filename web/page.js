// Starts the worker, and carries out its frames: the picture, the address, storage and downloads.

/** In milliseconds. A frame that says "computing" waits so long for the finished one. */
const GRACE = 40;
/** Also in milliseconds. Safari keeps only the last of the downloads that begin together. */
const BETWEEN_DOWNLOADS = 250;
const TIME_TO_DOWNLOAD = 600_000;
const STORAGE_KEY = "dicesum tally ";
/** The same as the program's own seeds, which are short enough to type. */
const FRESH_SEEDS = 1_000_000;

const notice = element("#notice", HTMLElement);
const workerSource = new Blob([element("#worker", HTMLElement).textContent], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(workerSource));

let sent = 0;
/** A frame from before then must not write over the address. */
let sentByLastLink = 0;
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

/** The value of a shared key is the time at which it was stored. @returns {Stored} */
function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_KEY));
    keys.sort((one, other) => localStorage[one] - localStorage[other]);
    return { own: sessionStorage.getItem(STORAGE_KEY), shared: keys.map((key) => key.slice(STORAGE_KEY.length)) };
  } catch {
    return { own: null, shared: [] };
  }
}

let hasStorageFailed = false;

/** @param {NonNullable<Frame["storage"]>} change */
function store({ own, added, removed }) {
  try {
    sessionStorage.setItem(STORAGE_KEY, own);
    for (const tally of added) localStorage.setItem(STORAGE_KEY + tally, String(Date.now()));
    for (const tally of removed) localStorage.removeItem(STORAGE_KEY + tally);
  } catch {
    if (!hasStorageFailed) send({ input: "storage_failed" });
    hasStorageFailed = true;
  }
}

/** @param {Frame["downloads"][number]} file @param {number} place among those of one save */
function download({ name, text }, place) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  setTimeout(() => link.click(), place * BETWEEN_DOWNLOADS);
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_DOWNLOAD);
}

/** After its link, so that bookmarks differ. */
function nameTab() {
  const asForm = `task=${location.hash.slice(1).replaceAll("+", "%2B")}`;
  document.title = `dicesum ${new URLSearchParams(asForm).get("task")}`;
}

worker.addEventListener("message", ({ data: { received, json } }) => {
  /** @type {Frame} */
  const frame = JSON.parse(json);
  if (frame.storage) store(frame.storage);
  frame.downloads.forEach(download);
  if (frame.link !== null && received >= sentByLastLink) {
    history.replaceState(null, "", `#${frame.link}`);
    nameTab();
  }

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
send({ start: { wasm, seed: Math.floor(Math.random() * FRESH_SEEDS), link: location.hash.slice(1), stored: stored() } });
sendSize();
nameTab();
addEventListener("hashchange", () => {
  send({ input: { link: location.hash.slice(1) } });
  sentByLastLink = sent;
  nameTab();
});
addEventListener("resize", sendSize);
visualViewport?.addEventListener("resize", sendSize);
