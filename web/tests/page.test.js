// The page as pupils and teachers use it: with keys, a mouse and fingers.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PAGE, Tab, isFirefox } from "./browser.js";

const PHONE = { width: 844, height: 340, hasTouch: true, isMobile: true };
const TABLET = { width: 768, height: 1024, hasTouch: true, isMobile: true };
const NEEDS_CHROMIUM = { skip: isFirefox && "only Chromium can be told to act so" };

test("the page is one small file", () => {
  assert.ok(statSync(PAGE).size < 6e6);
});

test("keys reach every view, and the address follows", async () => {
  const tab = await Tab.open();
  await tab.shows("P(sum = 7) = 6/36");
  await tab.press("→");
  await tab.shows("216 equally likely rolls");
  for (const view of ["Ways", "Steps", "Methods", "Roll", "Events"]) {
    await tab.press("⇥");
    await tab.shows(`[${view}]`);
  }
  await tab.press("⇥3d6 ≥ 15⏎");
  await tab.hasLink("3d6%20%3E%3D%2015");
  await tab.reload();
  await tab.shows("20/216");
});

test("Back returns to the task that a link set", async () => {
  const tab = await Tab.open("2d6%3E%3D10&answers=hidden");
  await tab.press("↓");
  await tab.hasLink("2d6%20%3D%2011&answers=hidden");
  await tab.page.evaluate(() => new Promise((done) => {
    addEventListener("hashchange", () => done(null));
    history.back();
  }));
  await tab.shows("Type your guess for a sum of 10 or more");
});

test("a setting before the # counts, and then moves behind it", async () => {
  const tab = await Tab.open();
  await tab.page.goto(`${PAGE}?from=mail&Answers=hidden#2d6%3E%3D10`);
  await tab.shows("Type your guess for a sum of 10 or more");
  await tab.press("⎋→");
  await tab.hasLink("3d6%20%3E%3D%2010&answers=hidden");
  assert.equal(await tab.page.evaluate(() => location.search), "?from=mail");
});

test("a link's text stays text", async () => {
  const attack = "<img src=x onerror=document.title=1></script>";
  const tab = await Tab.open(encodeURIComponent(attack));
  await tab.shows(`dice: ${attack}`);
  assert.equal(await tab.page.$("img"), null);
  await tab.follow(`lesson=${encodeURIComponent("<b>")}`);
  await tab.shows('there is no lesson "<b>"');
  assert.equal(await tab.page.$("b"), null);
  await tab.follow(encodeURIComponent(`${"(".repeat(900)}d6${")".repeat(900)}`));
  await tab.press("⎋→x");
  await tab.shows("mean 10.5");
});

test("heavy work is refused, and names the desktop program", async () => {
  const tab = await Tab.open("600d100kh300");
  await tab.shows("needs the desktop program");
  await tab.press("⏎x");
  await tab.shows("mean");

  await (await Tab.open("1000000d2000 > 1000000d2001")).shows("needs the desktop program");
  await tab.page.bringToFront();
  await tab.handOver("drop", "1\n".repeat(9 << 20), "long.csv");
  await tab.shows("needs the desktop program");
  await tab.press("⎋W");
  await tab.page.keyboard.down("Shift");
  await tab.press("→→→→↓→→→→→");
  await tab.page.keyboard.up("Shift");
  await tab.press("⏎");
  await tab.shows("needs the desktop program");
});

test("the browser's zoom makes the letters larger", NEEDS_CHROMIUM, async () => {
  const { page } = await Tab.open();
  const letters = () => page.$eval("#screen", (it) => parseFloat(getComputedStyle(it).fontSize) * devicePixelRatio);
  const before = await letters();
  await page.setViewport({ width: 1024, height: 576, deviceScaleFactor: 1.25 });
  await page.waitForFunction(() => document.querySelectorAll("#rows div").length < 24);
  assert.equal(await letters(), 1.25 * before);
});

test("a held arrow ends at the right dice", async () => {
  const tab = await Tab.open("1000000d6");
  for (let press = 0; press < 40; press += 1) await tab.page.keyboard.down("ArrowRight");
  await tab.shows("1,000,040 six-sided dice");
});

test("the browser keeps its shortcuts", async () => {
  const tab = await Tab.open();
  const isTaken = (/** @type {KeyboardEventInit} */ key) =>
    tab.page.evaluate((it) => !dispatchEvent(new KeyboardEvent("keydown", { ...it, cancelable: true })), key);
  for (const key of ["r", "l", "f", "+", "c", "p", "Tab"]) {
    assert.ok(!(await isTaken({ key, ctrlKey: true })) && !(await isTaken({ key, metaKey: true })), key);
  }
  assert.ok(!(await isTaken({ key: "F5" })) && !(await isTaken({ key: "ArrowLeft", altKey: true })));
  assert.ok(await isTaken({ key: "/" }));
  assert.ok(await isTaken({ key: "{", ctrlKey: true, altKey: true, modifierAltGraph: true }));
  await tab.shows("dice: {");
});

test("the mouse picks a bar, selects text and draws a guess", async () => {
  const tab = await Tab.open();
  const { mouse } = tab.page;
  /** @param {{ x: number, y: number }} from @param {{ x: number, y: number }} to */
  const drag = async (from, to) => {
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 30 });
    await mouse.up();
  };
  const brick = await tab.placeOf("6+4");
  await mouse.click(brick.x, brick.y);
  await tab.shows("P(sum = 10)");

  const more = await tab.placeOf("+ faces");
  await mouse.click(more.x, more.y, { count: 2 });
  await tab.shows("2d8");
  await tab.press("--");

  await drag(await tab.placeOf(" 36 equally"), await tab.placeOf(" likely"));
  assert.match(await tab.page.evaluate(() => String(getSelection())), /36 equall/);

  const [left, right] = [await tab.placeOf("1+1"), await tab.placeOf("6+6")];
  await tab.press("g");
  await drag({ ...left, y: 300 }, { ...right, y: 300 });
  await tab.press("⏎");
  await tab.shows("than you guessed");
});

test("fingers alone reach a lesson on a phone", NEEDS_CHROMIUM, async () => {
  const tab = await Tab.open("", PHONE);
  const [columns, rows] = await tab.size();
  assert.ok(columns >= 80 && rows >= 24, `${columns} by ${rows}`);

  await tab.tap("6+4");
  await tab.shows("P(sum = 10)");
  await tab.page.tap("[data-key=Right]");
  await tab.shows("3d6");
  await tab.tap("Steps");
  await tab.shows("[Steps]");
  await tab.tap("help");
  await tab.shows("Keys");
  await tab.page.tap("[data-key=Esc]");
  await tab.tap("Chart");
  for (const text of ["lessons", "Galileo", "Galileo"]) await tab.tap(text);
  await tab.shows("step 1 of");
  await tab.hasLink("lesson=galileo");
});

test("a prompt takes a keyboard that only rewrites words", NEEDS_CHROMIUM, async () => {
  const tab = await Tab.open("", TABLET);
  await tab.tap("ask");
  await tab.text();
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "field");

  const keyboard = await tab.page.createCDPSession();
  await keyboard.send("Input.insertText", { text: "2d6: " });
  for (const text of ["d", "dub", "dubles"]) {
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: 9, selectionEnd: 9 });
  }
  await keyboard.send("Input.insertText", { text: "doubles" });
  await tab.shows("dice: 2d6: doubles");
  await keyboard.send("Input.insertText", { text: "\n" });
  await tab.shows("1/6");
  assert.notEqual(await tab.page.evaluate(() => document.activeElement?.id), "field");
});

test("the colours follow the system", NEEDS_CHROMIUM, async () => {
  const { page } = await Tab.open();
  for (const [value, paper] of [["light", "rgb(255, 255, 255)"], ["dark", "rgb(27, 29, 35)"]]) {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), paper);
  }
});

test("practice marks an answer, and its link gives the same question", async () => {
  const tab = await Tab.open("practice=two-dice&seed=7");
  const question = await tab.text();
  await tab.press("1/1000⏎⏎");
  await tab.shows("The answer is");
  await tab.reload();
  assert.equal(await tab.text(), question);
});

test("pasted tallies outlast a reload, and their tabs", async () => {
  const first = await Tab.open("d6");
  const second = await Tab.open("d6");
  for (const [tab, sixes] of /** @type {const} */ ([[first, 6], [second, 16]])) {
    await tab.page.bringToFront();
    await tab.handOver("paste", `face\tcount\n1\t9\n2\t11\n3\t10\n4\t13\n5\t11\n6\t${sixes}\n`);
    await tab.press("⏎");
    await tab.hasLink("1d6&view=roll");
  }
  await first.page.bringToFront();
  await first.reload();
  await first.shows("Real rolls: 60");

  const third = await Tab.open();
  for (const rolls of [60, 70, 60]) {
    await third.press("u");
    await third.shows(`Real rolls: ${rolls}`);
  }

  await third.press("cy");
  await first.page.bringToFront();
  await first.reload();
  await (await Tab.open()).shows("your tally of 60 rolls");
});

test("a browser that stores nothing says so", async () => {
  const tab = await Tab.open("d6");
  await tab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.press("t9 11 10 13 11 6⏎");
  await tab.shows("will not keep your tally");
});

test("a lesson can be dropped", async () => {
  const tab = await Tab.open();
  const lesson = 'format = 2\ntitle = "<i>Würfel</i> 骰子"\n[[step]]\ndice = "3d6"\nexplain = "Look."\n';
  await tab.handOver("drop", lesson, "my lesson.toml");
  await tab.shows("<i>Würfel</i> 骰子");
});
