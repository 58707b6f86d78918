import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { chromium } from "playwright-core";

import { Daemon } from "./daemon.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PATIENCE_MS = 60_000;

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    // The browser's own background services have no business on the network during a test.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** One person's tab. */
export class Visitor {
  /** Exceptions, and what the content security policy blocked. */
  errors = [];
  requests = [];

  static async open(browser, url, device = DESKTOP) {
    const visitor = new Visitor();
    const page = (visitor.page = await browser.newPage(device));
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => visitor.requests.push(request.url()));
    page.on("pageerror", (error) => visitor.errors.push(error.stack));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("WebSocket")) {
        visitor.errors.push(message.text());
      }
    });
    await page.goto(url);
    await visitor.sees("#state", /Idle|Moving|Stopped|Fault|Unhomed|Offline|Calibrating/);
    return visitor;
  }

  async sees(selector, text) {
    try {
      await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
    } catch {
      assert.fail(`${selector} never showed ${text}. The page says:\n${await this.page.innerText("body")}`);
    }
  }

  press(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true }).click();
  }

  peg(name) {
    return this.page.getByRole("button", { name: `Peg ${name}:` });
  }

  /** Types a move, such as "AC", and waits until it has been made. */
  async play(move, board) {
    await this.page.keyboard.type(move);
    await this.sees("#board-text", board);
    await this.sees("#state", /Idle|Practice/);
  }

  /** Watches every frame for a disk in the tool between two x positions; may press a button right then. */
  seesDiskCarried({ left = 0, right = Infinity, thenPress } = {}) {
    const watch = async (wanted) => {
      for (const deadline = Date.now() + wanted.patience; Date.now() < deadline;) {
        await new Promise(requestAnimationFrame);
        const box = document.querySelector(".disk.carried")?.getBoundingClientRect();
        if (box && box.x + box.width / 2 > wanted.left && box.x + box.width / 2 < wanted.right) {
          return document.getElementById(wanted.thenPress)?.click();
        }
      }
      throw new Error("no disk was seen in the tool");
    };
    return this.page.evaluate(watch, { left, right, thenPress, patience: PATIENCE_MS });
  }

  async signIn(name, token) {
    await this.page.click("#account");
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Token").fill(token);
    await this.press("Sign in", "#sign-in");
  }
}

/**
 * A group of scenarios that share a browser. Each has a daemon of its own, and fails on any error in a page.
 */
export function scenarios(title, declare) {
  describe(title, () => {
    let browser;
    before(async () => (browser = await launchBrowser()));
    after(() => browser.close());

    declare((name, settings, play) =>
      it(name, async () => {
        const daemon = new Daemon(settings);
        const visitors = [];
        const visit = async (device, suffix = "") => {
          visitors.push(await Visitor.open(browser, daemon.url + suffix, device));
          return visitors.at(-1);
        };
        try {
          await daemon.start();
          await play({ daemon, visit });
          assert.deepEqual(
            visitors.flatMap(({ errors }) => errors),
            [],
          );
        } finally {
          await Promise.all(visitors.map(({ page }) => page.close()));
          await daemon.remove();
        }
      }),
    );
  });
}
