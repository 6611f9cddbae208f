// Runs the explorer away from the window, so that no work can freeze the page.

/** @type {wasm_bindgen.Page} */
let page;
/** Messages are taken in their order, though some have to be waited for. */
let queue = Promise.resolve();
let received = 0;
let nextTurn = { timer: 0, due: Infinity };

/** @param {string} packed the program, gzipped and in base 64 */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {ToWorker} message */
async function receive(message) {
  if ("start" in message) {
    const { wasm, seed, link, stored } = message.start;
    await wasm_bindgen({ module_or_path: await unpack(wasm) });
    page = wasm_bindgen.Page.open(seed, link, JSON.stringify(stored));
  } else if ("file" in message) {
    // A folder cannot be read, and is refused as an empty file is.
    const start = message.file.slice(0, wasm_bindgen.Page.bytes_wanted());
    const bytes = await start.arrayBuffer().catch(() => new ArrayBuffer(0));
    page.receive_file(message.file.name, new Uint8Array(bytes));
  } else {
    page.receive(JSON.stringify(message.input));
  }
  received += 1;
  turnWithin(0);
}

/** @param {number} milliseconds */
function turnWithin(milliseconds) {
  const due = performance.now() + milliseconds;
  if (due < nextTurn.due) {
    clearTimeout(nextTurn.timer);
    nextTurn = { timer: setTimeout(turn, milliseconds), due };
  }
}

function turn() {
  nextTurn.due = Infinity;
  postMessage({ received, json: page.frame() });
  turnWithin(page.work() ?? Infinity);
}

addEventListener("message", (event) => {
  queue = queue.then(() => receive(event.data)).catch(reportError);
});
