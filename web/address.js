// Reads the link behind the # of the address, and writes the one that follows the screen.

/** The address as it was last read or written. */
let address = { hash: "", isTask: false, messagesBefore: 0 };

/** @param {boolean} isTask whether someone else wrote it */
function noteAddress(isTask) {
  address = { hash: location.hash, isTask, messagesBefore: sent };
  const asForm = `task=${location.hash.slice(1).replaceAll("+", "%2B")}`;
  document.title = `dicesum ${new URLSearchParams(asForm).get("task")}`;
}

function readLink() {
  noteAddress(true);
  // This is often put before the # by mistake, and must not be missed.
  const answers = new URLSearchParams(location.search).get("answers");
  return location.hash.slice(1) + (answers ? `&answers=${answers}` : "");
}

/** A task stays in the history, so that Back undoes a stray tap. @param {string} link @param {number} received */
function writeLink(link, received) {
  const isOutdated = location.hash !== address.hash || (address.isTask && received <= address.messagesBefore);
  if (isOutdated || location.hash === `#${link}`) return;
  history[address.isTask && address.hash ? "pushState" : "replaceState"](null, "", `#${link}`);
  noteAddress(false);
}
