// The browser counts in 32 bits, and must still show and save what this machine's own build does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Tab, scratch } from "./browser.js";

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @param {string[]} words */
const dicesum = (...words) => execFileSync(inProject("target/debug/dicesum"), words, { encoding: "utf8", stdio: "pipe" });

/** @param {string} file */
function cases(file) {
  const lines = readFileSync(inProject(`tests/cases/${file}`), "utf8").split("\n");
  return lines.slice(1).filter((line) => line !== "").map((line) => line.split("\t"));
}

const SEED = "&seed=42";

/** @param {string} question */
const linkTo = (question) => encodeURIComponent(question) + SEED;

/** @param {string} key @returns {Key} */
const named = (key) => ({ "⏎": "Enter", "⇥": "Tab", "→": "Right", "↓": "Down" })[key] ?? { Char: key };

/** @typedef {[link: string, keys: string]} Task */

/** The first and the last screen of each task. @param {Pair} size @param {Task[]} tasks */
function nativeScreens(size, tasks) {
  const steps = tasks.map(([link, keys]) => [{ link }, ...Array.from(keys, (key) => ({ key: named(key) }))]);
  const input = [{ size }, ...steps.flat()].map((it) => JSON.stringify(it)).join("\n");
  const program = inProject("target/debug/examples/frames");
  const frames = execFileSync(program, { input, encoding: "utf8", maxBuffer: 2 ** 28 }).split("\n").slice(1);
  return steps.map((own) => {
    const all = frames.splice(0, own.length);
    return [all[0], all[all.length - 1]].map((json) => textOf(JSON.parse(json)));
  });
}

/** @param {Frame} frame */
function textOf({ picture }) {
  return picture.rows.map((runs) => runs.map((run) => run.text).join("").trimEnd()).join("\n");
}

/** What would fit instead is less on the page. @param {string} screen */
const comparable = (screen) => screen.match(/the limit of[^;\n]*/)?.[0] ?? screen;

/** Returns the tasks that passed a limit of the page. @param {Task[]} tasks */
async function compare(tasks) {
  const tab = await Tab.open();
  const expected = nativeScreens(await tab.size(), tasks);
  const limited = [];
  for (const [index, [link, keys]] of tasks.entries()) {
    const first = await tab.follow(link);
    await tab.press(keys);
    const screens = [first, await tab.text()];
    const task = decodeURIComponent(link).replace(SEED, "");
    if (screens.some((it) => it.includes("desktop"))) limited.push(task);
    else assert.deepEqual(screens.map(comparable), expected[index].map(comparable));
  }
  return limited;
}

test("every question of the cases has the same picture and the same digits", async (context) => {
  const files = ["answers", "draws", "events", "open-ended", "order", "wording", "refusals"];
  const questions = new Set(files.flatMap((it) => cases(`${it}.tsv`)).map(([question]) => question));
  const limited = await compare(Array.from(questions, (it) => [linkTo(it), "i"]));
  context.diagnostic(`${questions.size} questions`);
  assert.deepEqual(limited, [
    "1000 from {5000 red, 5000 blue}: at least 520 red",
    "d6: 6 at least 6700 times in 40000 rolls",
    "4d100: product",
  ]);
});

test("every guess and every tally gets the same verdict", async () => {
  /** @type {Task[]} */
  const guesses = cases("mistakes.tsv").map(([question, typed]) => [linkTo(question), `g${typed}⏎`]);
  /** @type {Task[]} */
  const tallies = cases("p-values.tsv").map(([dice, counts]) => [linkTo(dice), `cyt${counts}⏎`]);
  assert.deepEqual(await compare([...guesses, ...tallies]), []);
});

test("numbers past 32 bits, lessons and practice look the same", async () => {
  const large = ["1000000d1000", "2d6*5000000000", "3d{1,4294967297}", "2d4294967298>4294967297"];
  const views = ["", "↓", "⇥", "⇥⇥", "⇥⇥⇥⇥RR", "⇥⇥⇥⇥⇥v"];
  /** @type {Task[]} */
  const tasks = large.flatMap((dice) => views.map((keys) => /** @type {Task} */ ([linkTo(dice), keys])));
  for (let number = 1; number <= 24; number += 1) {
    tasks.push([`lesson=${number}&step=3`, "⏎"], [`practice=all&seed=${number}`, "⏎⏎⏎⏎"]);
  }
  assert.deepEqual(await compare(tasks), []);
  assert.equal((await compare([[linkTo("1000000d5000"), ""]])).length, 1);
});

test("tables and seeded rolls are saved as the commands print them", async () => {
  const tab = await Tab.open();
  const all = ["2d6", "300d6", "4d6kh3+d{1:2,5:3}", "5d10!!kh3", "3 from {4 red, 5 blue}", "d6: rolls until 6"];
  for (const dice of all) {
    await tab.follow(linkTo(dice));
    await tab.press("RRRs");
    const name = (await tab.text()).match(/save as: (.*)/)?.[1];
    await tab.press("⏎");
    assert.equal(await tab.download(`${name}.csv`), dicesum("table", dice, "--format", "csv"));
    const rolls = dicesum("roll", dice, "--times", "1000", "--seed", "42", "--format", "csv");
    assert.equal(await tab.download(`${name}-simulated.csv`), rolls);
  }
});

test("homework and worksheets are those of the commands", async () => {
  const tab = await Tab.open();
  await tab.press("W↓→→⏎");
  const seed = (await tab.text()).match(/homework-(\d+)/)?.[1] ?? "";
  dicesum("homework", "--versions", "3", "--seed", seed, "-o", scratch("native.html"));
  assert.equal(await tab.download(`homework-${seed}.html`), await tab.download("native.html"));
  assert.equal(await tab.download(`homework-${seed}-key.html`), await tab.download("native-key.html"));

  await tab.press("o2w");
  dicesum("lesson", "galileo", "-o", scratch("native.html"));
  assert.equal(await tab.download("galileo.html"), await tab.download("native.html"));
});

test("every sheet of the cases is kept as the command reads it, or else asked about or refused", async () => {
  const tab = await Tab.open();
  for (const folder of ["tallies", "sheets"]) {
    for (const [file, dice] of cases(`${folder}/expected.tsv`)) {
      const path = inProject(`tests/cases/${folder}/${file}`);
      await tab.follow(linkTo(dice));
      await tab.pick(path);
      if (!(await tab.text()).includes("Real rolls")) {
        assert.throws(() => dicesum("check", dice, path), `${file}:\n${await tab.text()}`);
        continue;
      }
      const own = await tab.page.evaluate(() => Object.values(sessionStorage)[0]);
      const [counts, ...flags] = JSON.parse(own).in_use[0].text.split(/ (?=--)/);
      writeFileSync(scratch("kept.txt"), counts);
      const asKept = [scratch("kept.txt"), ...flags.join(" ").split(" ")];
      assert.equal(dicesum("check", dice, ...asKept, "--format", "csv"), dicesum("check", dice, path, "--format", "csv"));
      await tab.press("cy");
    }
  }
});
