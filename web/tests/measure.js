// Prints the page's figures in docs/performance.md: node web/tests/measure.js

import { test } from "node:test";
import { Tab } from "./browser.js";

const PRESSES = 90;
const PRESSES_A_SECOND = 30;

for (const dice of ["2d6", "1000d6", "1000000d6"]) {
  test(dice, async (context) => {
    const tab = await Tab.open(dice);
    const firstScreen = await tab.page.evaluate(() => performance.now());
    const tables = await tab.page.evaluate(async (presses, rate) => {
      const seen = new Set();
      const look = () => seen.add(document.querySelector("#rows")?.textContent.match(/(\d+)d6 {2}/)?.[1]);
      new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      const start = performance.now();
      for (let press = 1; press <= presses; press += 1) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        await new Promise((done) => setTimeout(done, start + (1000 * press) / rate - performance.now()));
      }
      return seen.size;
    }, PRESSES, PRESSES_A_SECOND);
    const rate = (tables * PRESSES_A_SECOND) / PRESSES;
    context.diagnostic(`first screen after ${firstScreen.toFixed(0)} ms; ${rate.toFixed(0)} new tables a second`);
  });
}
