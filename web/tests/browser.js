// The built page in a real browser. DICESUM_BROWSER can name another one than Chromium, such as firefox-esr.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const PAGE = new URL("../../target/dicesum.html", import.meta.url);
const PATIENCE = 30_000;

const name = process.env.DICESUM_BROWSER ?? "chromium";
export const isFirefox = name.includes("firefox");

const folder = mkdtempSync(join(tmpdir(), "dicesum-"));
const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: execFileSync("which", [name], { encoding: "utf8" }).trim(),
  // Chromium will not start as root with its sandbox.
  args: !isFirefox && process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  extraPrefsFirefox: { "browser.download.dir": folder, "browser.download.folderList": 2 },
});

/** @type {Tab[]} */
const tabs = [];

/** Each test has its own storage. @type {import("puppeteer-core").BrowserContext} */
let context;

beforeEach(async () => {
  context = await browser.createBrowserContext(
    isFirefox ? {} : { downloadBehavior: { policy: "allow", downloadPath: folder } },
  );
});
afterEach(async () => {
  await context.close();
  assert.deepEqual(tabs.splice(0).flatMap((tab) => tab.faults), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} file a name in a folder that lasts as long as the tests */
export const scratch = (file) => join(folder, file);

/** @type {Record<string, import("puppeteer-core").KeyInput | undefined>} */
const KEYS = {
  "←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown",
  "⇥": "Tab", "⎋": "Escape", "⌫": "Backspace", "⏎": "Enter",
};

/** @param {string} text */
const words = (text) => text.replace(/\s+/g, " ");

export class Tab {
  /** Errors of scripts, and requests for anything but the page. @type {string[]} */
  faults = [];

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE.href) && !/^(blob|data):/.test(url)) this.faults.push(url);
    });
  }

  /** @param {string} link @param {import("puppeteer-core").Viewport} viewport */
  static async open(link = "", viewport = { width: 1280, height: 720 }) {
    const tab = new Tab(await context.newPage());
    tabs.push(tab);
    await tab.page.setViewport(viewport);
    await tab.page.goto(`${PAGE}#${link}`);
    await tab.text();
    return tab;
  }

  /** Once every key has been answered. */
  async text() {
    const done = await this.page.waitForFunction(() => {
      const rows = document.querySelectorAll("#screen[aria-busy=false] #rows div");
      return Array.from(rows, (row) => row.textContent.trimEnd()).join("\n");
    }, { polling: "mutation", timeout: PATIENCE });
    return done.jsonValue();
  }

  /** Spaces and line breaks count alike. @param {string} text */
  async shows(text) {
    const screen = await this.text();
    assert.ok(words(screen).includes(words(text)), `no "${text}" in\n${screen}`);
  }

  /** @param {string} keys one character for each */
  async press(keys) {
    for (const key of keys) {
      const named = KEYS[key];
      await (named ? this.page.keyboard.press(named) : this.page.keyboard.type(key));
      await this.text();
    }
  }

  /** As when someone changes the address. @param {string} link */
  async follow(link) {
    await this.page.evaluate((link) => new Promise((done) => {
      history.replaceState(null, "", "#other");
      addEventListener("hashchange", () => done(null), { once: true });
      location.hash = link;
    }), link);
    return this.text();
  }

  /** @param {string} link */
  async hasLink(link) {
    await this.page.waitForFunction((it) => location.hash === `#${it}`, { timeout: PATIENCE }, link)
      .catch(() => assert.fail(`the address is ${this.page.url()}, and not ${link}`));
  }

  async reload() {
    await this.page.reload();
    await this.text();
  }

  /** The middle of the first letter of some text, in pixels. @param {string} text */
  async placeOf(text) {
    const lines = (await this.text()).split("\n");
    const row = lines.findIndex((line) => line.includes(text));
    assert.ok(row >= 0, `no "${text}" in\n${lines.join("\n")}`);
    return this.page.$eval("#screen", (grid, row, column) => {
      const { left, top } = grid.getBoundingClientRect();
      const size = (/** @type {string} */ name) => parseFloat(getComputedStyle(grid).getPropertyValue(name));
      return { x: left + (column + 0.5) * size("--column"), y: top + (row + 0.5) * size("--row") };
    }, row, lines[row].indexOf(text));
  }

  /** @param {string} text */
  async tap(text) {
    const { x, y } = await this.placeOf(text);
    // A tap becomes a click a moment later.
    const click = await this.page.evaluateHandle(() => ({
      came: new Promise((done) => addEventListener("click", () => done(null), { once: true })),
    }));
    await this.page.touchscreen.tap(x, y);
    await click.evaluate((it) => it.came);
  }

  /** @param {"paste" | "drop"} kind @param {string} text @param {string} [fileName] */
  async handOver(kind, text, fileName) {
    await this.page.evaluate((kind, text, fileName) => {
      const data = new DataTransfer();
      if (fileName) data.items.add(new File([text], fileName));
      else data.setData("text/plain", text);
      dispatchEvent(Object.assign(new Event(kind), { clipboardData: data, dataTransfer: data }));
    }, kind, text, fileName);
  }

  /** As with the button "Choose a file". @param {string} path */
  async pick(path) {
    const picker = await this.page.$("input#picker");
    await picker?.uploadFile(path);
  }

  /** @returns {Promise<Pair>} the columns and the rows */
  size() {
    return this.page.$$eval("#rows div", (rows) => /** @type {Pair} */ ([rows[0].textContent.length, rows.length]));
  }

  /** Waits for it, and takes it out of the folder. @param {string} file */
  async download(file) {
    const path = scratch(file);
    for (const end = Date.now() + PATIENCE; !existsSync(path) || readFileSync(path).length === 0; await sleep(20)) {
      assert.ok(Date.now() < end, `${file} was not downloaded:\n${await this.text()}`);
    }
    const text = readFileSync(path, "utf8");
    rmSync(path);
    return text;
  }
}
