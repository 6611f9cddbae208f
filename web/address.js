// Reads the link behind the # of the address, and writes the one that follows the screen.

/** The address as it was last read or written. */
let address = { hash: "", isTask: false, messagesBefore: 0 };

/** @param {boolean} isTask whether someone else wrote it */
function noteAddress(isTask) {
  address = { hash: location.hash, isTask, messagesBefore: sent };
  const asForm = `task=${location.hash.slice(1).replaceAll("+", "%2B")}`;
  document.title = `dicesum ${new URLSearchParams(asForm).get("task")}`;
}

/** A setting is often put before the # by mistake. Missed, it could leave the answers in sight. */
const SETTING = /^(lesson|step|practice|seed|view|pane|answers)=/i;

const partsOfQuery = () => location.search.slice(1).split("&");

function readLink() {
  noteAddress(true);
  return [location.hash.slice(1), ...partsOfQuery().filter((it) => SETTING.test(it))].join("&");
}

/** A task stays in the history, so that Back undoes a stray tap. @param {string} link @param {number} received */
function writeLink(link, received) {
  const isOutdated = location.hash !== address.hash || (address.isTask && received <= address.messagesBefore);
  if (isOutdated || location.hash === `#${link}`) return;
  const url = new URL(`#${link}`, location.href);
  url.search = partsOfQuery().filter((it) => !SETTING.test(it)).join("&");
  history[address.isTask && address.hash ? "pushState" : "replaceState"](null, "", url);
  noteAddress(false);
}
