// What outlasts the page: the save, the best times, and the site itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EASY, HARD } from "../puzzles.js";
import { scenario } from "./harness.js";
import { eventually } from "./player.js";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Visit } from "./harness.js" */

const FIXTURE = readFileSync(new URL("../fixtures/save-v1.json", import.meta.url), "utf8");
const UNAIDED = JSON.stringify({ ...JSON.parse(FIXTURE), hints: 0 });
const BEST = JSON.stringify({ version: 1, milliseconds: 61_000 });

/** @type {BrowserContextOptions} */
const INSTALLABLE = { serviceWorkers: "allow" };

/**
 * Opens the game with these items in storage.
 * @param {Visit} visit
 * @param {Record<string, string>} items
 */
async function openWith({ open, context, host }, items) {
  const page = await context.newPage();
  await page.goto(`${host.url}icon.svg`);
  await page.evaluate((stored) => void Object.assign(localStorage, stored), items);
  await page.close();
  return open();
}

scenario("a game resumes with its notes, history and time", async (visit) => {
  const player = await openWith(visit, { "ninefold.game": FIXTURE });
  await player.type(8, "n", "1", "2");
  await player.reload();
  assert.deepEqual([await player.holds(2), await player.holds(8)], ["notes 7", "notes 1 2"]);
  assert.match(await player.text("#timer"), /^1[23]:/);
  await player.press(...Array(4).fill("Control+z"));
  assert.deepEqual([await player.grid(), await player.holds(2)], [HARD.givens, "notes 5 7"]);
});

scenario("a whole game without hints sets a best time, and stays finished", async (visit) => {
  const player = await visit.open();
  // Hints give the solution away; the same grid is then played afresh without them.
  const fresh = await player.page.evaluate(() => localStorage["ninefold.game"]);
  await player.page.$eval("[data-action=hint]", (hint) => {
    for (let cell = 0; cell < 81; cell++) /** @type {HTMLElement} */ (hint).click();
  });
  const solution = await player.grid();
  assert.match(await player.text("#result:visible"), /With 4\d hints/);
  assert.equal(await player.text("#best-easy"), "–");
  await player.page.close();

  const again = await openWith(visit, { "ninefold.game": fresh });
  await again.finish(solution);
  assert.match(await again.text("#announcer"), /Solved in \d:\d\d\s+A new best time for Easy/);
  const time = await again.text("#timer");
  await again.reload();
  await again.press("Control+z");
  assert.deepEqual([await again.grid(), await again.text("#timer")], [solution, time]);
  await again.click("Play another");
  await again.page.waitForSelector("#result", { state: "hidden" });
  assert.equal(await again.text("#best-easy"), time);
});

scenario("a slower game leaves the best time alone", async (visit) => {
  const player = await openWith(visit, { "ninefold.game": UNAIDED, "ninefold.best.hard": BEST });
  await player.finish(HARD.solution);
  assert.equal(await player.text("#result-detail"), "Your best for Hard is 1:01.");
});

scenario("a damaged save gives a new game, and the best times stay", async (visit) => {
  const improper = FIXTURE.replace(HARD.givens, ".".repeat(81));
  for (const damaged of [FIXTURE.slice(0, 99), improper]) {
    const items = {
      "ninefold.game": damaged,
      "ninefold.settings": "[",
      "ninefold.best.hard": BEST,
    };
    const player = await openWith(visit, items);
    assert.match(await player.text("#warning:visible"), /could not be read/);
    assert.equal(await player.text("#best-hard"), "1:01");
    assert.equal(
      await player.page.evaluate(() => localStorage["ninefold.game.unreadable"]),
      damaged,
    );
    await player.page.close();
  }
});

scenario("the game plays on when storage is blocked", async ({ open, context }) => {
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  const player = await open(`#p=${HARD.givens}`);
  await player.type(0, "5");
  assert.equal(await player.holds(0), "5");
  assert.ok(await player.page.locator("#unsaved").isVisible());
});

scenario("the game plays on when storage is full", async (visit) => {
  const player = await openWith(visit, { "ninefold.game": FIXTURE, "ninefold.best.hard": BEST });
  await player.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("other", (localStorage.other ?? "") + "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await player.click("Fill notes");
  assert.ok(await player.page.locator("#unsaved").isVisible());
  await player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.equal(await player.holds(8), "notes 1 2");
  await player.reload();
  assert.deepEqual([await player.holds(0), await player.text("#best-hard")], ["5", "1:01"]);
});

scenario("two tabs share one game and its best times", async (visit) => {
  const one = await openWith(visit, { "ninefold.game": UNAIDED });
  const other = await visit.open();
  await one.type(2, "7");
  await eventually(() => other.holds(2), "7");
  await other.finish(HARD.solution);
  await eventually(() => one.text("#best-hard"), /^1\d:\d\d$/);
  await one.page.goto(`${visit.host.url}#p=${EASY.givens}`);
  await eventually(() => other.grid(), EASY.givens);
  await other.page.close();
  await one.reload();
  assert.equal(await one.grid(), EASY.givens);
  assert.match(await one.text("#best-hard"), /^1\d:\d\d$/);
});

scenario(
  "no request leaves after loading, and none goes elsewhere",
  async ({ open, context, host }) => {
    /** @type {string[]} */
    const requests = [];
    context.on("request", (request) => requests.push(request.url()));
    const player = await open();
    await player.page.waitForLoadState("networkidle");
    assert.ok(requests.some((url) => url.endsWith(".wasm")));
    assert.deepEqual(
      requests.splice(0).filter((url) => !url.startsWith(host.url)),
      [],
    );
    const names = [
      "Hint",
      "Explain",
      "Show why",
      "Check",
      "New grid",
      "Discard it",
      "Enter a puzzle",
      "Cancel",
    ];
    for (const name of [...names, "Copy link"]) await player.click(name);
    assert.deepEqual(requests, []);
  },
);

scenario(
  "it works offline after the first visit",
  async ({ open, host }) => {
    const first = await open();
    await first.page.waitForFunction(() => navigator.serviceWorker.controller);
    await first.page.close();
    host.stop();
    const player = await open(`index.html?from=home#p=${HARD.givens}`);
    await eventually(() => player.grid(), HARD.givens);
    await player.click("New grid");
    await eventually(() => player.text("#level"), "Easy");
  },
  INSTALLABLE,
);

scenario(
  "an update waits to be taken up, and keeps the game",
  async ({ open, host }) => {
    const player = await open(`#p=${HARD.givens}`);
    const { page } = player;
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    assert.ok(await page.locator("#update").isHidden());
    await player.type(0, "5");
    await page.evaluate(() => caches.open("another site"));
    host.edits["service-worker.js"] = (text) => text.replace(/version: "\w+"/, 'version: "next"');
    host.edits["index.html"] = (text) => text.replace("Ninefold Sudoku", "Next");
    await player.reload();
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    assert.equal(await page.title(), "Ninefold Sudoku");
    await Promise.all([page.waitForEvent("load"), player.click("Update")]);
    await player.ready();
    assert.deepEqual([await page.title(), await player.holds(0)], ["Next", "5"]);
    assert.deepEqual(await page.evaluate(() => caches.keys()), [
      "another site",
      `ninefold ${host.url} next`,
    ]);
  },
  INSTALLABLE,
);

scenario("an engine that does not load is reported, and the save is left alone", async (visit) => {
  await (await openWith(visit, { "ninefold.game": FIXTURE })).page.close();
  await visit.context.route("**/*.wasm", (route) => route.abort());
  const page = await visit.context.newPage();
  await page.goto(visit.host.url);
  assert.match((await page.textContent("#warning:visible")) ?? "", /engine could not run/);
  assert.equal(
    JSON.parse(await page.evaluate(() => localStorage["ninefold.game"])).givens,
    HARD.givens,
  );
});
