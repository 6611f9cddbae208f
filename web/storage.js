// Keeps the class's tallies. `src/tui/page/storage.rs` decides what is kept where.

const STORAGE_KEY = "dicesum tally ";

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
/** @type {Frame["storage"]} */
let lastChange = null;

/** @param {NonNullable<Frame["storage"]>} change */
function store(change) {
  lastChange = change;
  try {
    sessionStorage.setItem(STORAGE_KEY, change.own);
    for (const tally of change.added) localStorage.setItem(STORAGE_KEY + tally, String(Date.now()));
    for (const tally of change.removed) localStorage.removeItem(STORAGE_KEY + tally);
  } catch {
    if (!hasStorageFailed) send({ input: "storage_failed" });
    hasStorageFailed = true;
  }
}

addEventListener("pagehide", () => lastChange && store({ ...lastChange, added: lastChange.in_use, removed: [] }));
