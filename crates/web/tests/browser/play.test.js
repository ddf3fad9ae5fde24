import assert from "node:assert/strict";
import { EASY, HARD } from "../puzzles.js";
import { scenario } from "./harness.js";
import { eventually } from "./player.js";

const LINK = `#p=${HARD.givens}`;
const SELECTED = '[aria-selected="true"]';

scenario("New grid makes each level, and asks before discarding progress", async ({ open }) => {
  const player = await open(LINK);
  await player.type(0, "5");
  await player.click("New grid");
  await player.click("Keep playing");
  assert.equal(await player.holds(0), "5");
  await player.click("New grid");
  await player.click("Discard it");
  await eventually(() => player.text("#level"), "Easy");

  const givens = { Medium: [30, 31], Hard: [26, 30], Expert: [23, 24], Easy: [37, 38] };
  for (const [level, [fewest, most]] of Object.entries(givens)) {
    await player.page.getByRole("radio", { name: level }).check();
    await player.click("New grid");
    await eventually(() => player.text("#level"), level);
    const { length } = await player.cells(".given");
    assert.ok(length >= fewest && length <= most, `${level} has ${length} givens`);
    assert.match(await player.text("#rating"), /^Rating \d\.\d$/);
  }
  assert.equal(player.page.workers().length, 1);
});

scenario(
  "a cell is selected by click, tap or arrows, and its peers and twins stand out",
  async ({ open }) => {
    const player = await open(LINK);
    await player.cell(40).tap();
    assert.deepEqual(await player.cells(SELECTED), [40]);
    await player.press("ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight");
    assert.deepEqual(await player.cells(`${SELECTED}:focus`), [39]);
    await player.cell(1).click();
    const peers = [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20, 28, 37, 46, 55, 64, 73];
    assert.deepEqual(await player.cells(".peer"), peers);
    assert.notEqual(
      await player.style(0, "background-color"),
      await player.style(80, "background-color"),
    );
    assert.deepEqual(await player.cells(".same"), [1, 25, 39, 68]);
  },
  { hasTouch: true },
);

scenario("digits come from buttons and any keyboard, and givens stay", async ({ open }) => {
  const player = await open(LINK);
  await player.cell(0).click();
  await player.click("5 6 left");
  assert.equal(await player.holds(0), "5");
  await player.click("Erase");
  assert.equal(await player.holds(0), "empty");
  await player.type(0, "Numpad7");
  assert.equal(await player.holds(0), "7");
  await player.cell(0).dispatchEvent("keydown", { key: "é", code: "Digit2" });
  assert.equal(await player.holds(0), "2");
  await player.press("Backspace");
  await player.type(1, "3", "Backspace");
  assert.equal(await player.grid(), HARD.givens);
  assert.deepEqual(
    [await player.style(1, "font-weight"), await player.style(0, "font-weight")],
    ["700", "400"],
  );
});

scenario("a digit clears its peers' notes, and Undo brings them back", async ({ open }) => {
  const player = await open(LINK);
  const noted = [2, 27, 10, 40];
  const notes = () => Promise.all(noted.map((cell) => player.holds(cell)));
  await player.click("Notes");
  for (const cell of noted) await player.type(cell, "5", "3", "6", "6");
  await player.press("n");
  await player.type(0, "5");
  assert.deepEqual(await notes(), ["notes 3", "notes 3", "notes 3", "notes 3 5"]);
  assert.deepEqual(await player.cells(":has(.notes .same)"), [40]);
  await player.press("Control+z");
  assert.equal(await player.holds(0), "empty");
  assert.deepEqual(await notes(), Array(4).fill("notes 3 5"));
  await player.click("Undo");
  assert.equal(await player.holds(40), "notes 3 5 6");
  await player.click("Redo");
  await player.press("Control+y");
  assert.equal(await player.holds(0), "5");
  await player.click("Fill notes");
  assert.equal(await player.holds(8), "notes 1 2 3");
});

scenario("conflicts show at once, and Check finds the quiet mistakes", async ({ open }) => {
  const player = await open(LINK);
  await player.type(0, "9");
  assert.deepEqual(await player.cells(".conflict"), [0, 4, 11, 54]);
  for (const cell of [0, 4]) assert.equal(await player.style(cell, "color"), "rgb(176, 30, 30)");
  await player.press("3");
  await player.type(2, "7");
  assert.deepEqual(await player.cells(".conflict, .wrong"), []);
  await player.click("Check");
  assert.deepEqual([await player.holds(0), await player.holds(2)], ["3, wrong", "7"]);
  await player.type(0, "5");
  assert.deepEqual(await player.cells(".wrong"), []);
});

scenario(
  "Hint fills the selected cell, or else a wrong one, or else an empty one",
  async ({ open }) => {
    const player = await open(LINK);
    await player.type(8, "3");
    await player.cell(2).click();
    for (const row of [".47.9.8.3", ".47.9.8.2", "547.9.8.2"]) {
      await player.click("Hint");
      assert.equal(await player.grid(), row + HARD.givens.slice(9));
    }
  },
);

scenario("Explain says where, then why, and leads to the solution", async ({ open }) => {
  const player = await open(LINK);
  await player.click("Explain");
  await eventually(() => player.text("#lesson-look"), /^Look at /);
  assert.equal(await player.text("#lesson-why"), "");
  assert.equal((await player.cells(".region")).length, 9);
  await player.click("Show why");
  assert.match(await player.text("#lesson-why:focus"), /So place \d in r\dc\d\.$/);
  assert.equal(await player.grid(), HARD.givens);
  assert.equal(await player.text("#hints"), "1 hint");

  const titles = await player.page.evaluate(async () => {
    const find = (/** @type {string} */ id) =>
      /** @type {HTMLElement} */ (document.getElementById(id));
    const seen = [];
    for (let steps = 0; steps < 200 && find("result").hidden; steps++) {
      seen.push(find("lesson-title").textContent);
      find("follow").click();
      find("why").click();
      while (find("lesson").hidden && find("result").hidden)
        await new Promise((go) => setTimeout(go));
      find("why").click();
    }
    return seen;
  });
  assert.ok(titles.includes("Pointing"));
  assert.equal(await player.grid(), HARD.solution);
});

scenario("Explain points out a wrong digit or a missing note first", async ({ open }) => {
  const player = await open(LINK);
  for (const [keys, why] of /** @type {const} */ ([
    [["3"], /With 3 in r1c1/],
    [["Backspace", "n", "3"], /5 is missing/],
  ])) {
    await player.type(0, ...keys);
    await player.click("Explain");
    await player.click("Show why");
    assert.match(await player.text("#lesson-why"), why);
  }
});

scenario("Print gives the grid alone, on one page", async ({ open }) => {
  const player = await open(LINK);
  const { page } = player;
  // A real dialog would keep the page from printing to PDF.
  await page.evaluate(() => {
    window.print = () => {
      document.title = "Printed";
    };
  });
  await player.click("Print");
  await eventually(() => page.title(), "Printed");
  await page.emulateMedia({ media: "print" });
  const text = await page.locator("body").innerText();
  assert.equal(text.replace(/\s/g, ""), HARD.givens.replaceAll(".", ""));
  for (const paper of [{ format: "A4" }, { format: "Letter", landscape: true }, { format: "A5" }]) {
    const pdf = (await page.pdf(paper)).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, 1);
  }
});

scenario(
  "the timer runs only while the page is visible, and can be hidden",
  async ({ open, context }) => {
    await context.clock.install({ time: 0 });
    await context.clock.pauseAt(1_000_000);
    const player = await open(LINK);
    // A headless page is always visible, so it is told otherwise.
    const pass = async (/** @type {string} */ visibility, /** @type {number} */ seconds) => {
      await player.page.evaluate((value) => {
        Object.defineProperty(document, "visibilityState", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, visibility);
      await context.clock.fastForward(seconds * 1000);
    };
    await pass("visible", 65);
    await pass("hidden", 600);
    await pass("visible", 5);
    assert.equal(await player.text("#timer"), "1:10");
    await player.click("Hide timer");
    await player.reload();
    assert.ok(await player.page.locator("#timer").isHidden());
    assert.equal(await player.text("#timer"), "1:10");
  },
);

scenario("the help covers the history, rules, levels and techniques", async ({ open }) => {
  const help = await (await open()).text("#help");
  const topics = [
    "Nikoli",
    "every row",
    "Expert",
    "Naked single",
    "Hidden single",
    "pair or triple",
    "Pointing",
  ];
  for (const topic of topics) assert.ok(help.includes(topic), topic);
});

scenario("a puzzle is typed in or pasted, and an improper one is refused", async ({ open }) => {
  const player = await open();
  const { page } = player;
  await player.click("Enter a puzzle");
  await page.keyboard.type("55");
  await player.click("Play");
  await eventually(() => player.text("#editor-problem"), /two 5s/);
  await player.click("Clear");
  await eventually(() => page.locator("#editor-grid input").first().inputValue(), "");
  await page.keyboard.type(`${HARD.givens.replaceAll(".", " ")}\n`);
  await eventually(() => player.grid(), HARD.givens);

  await player.click("Enter a puzzle");
  const text = page.getByLabel("Or paste");
  await text.fill(EASY.solution.slice(0, 27).padEnd(81, "."));
  await player.click("Play");
  await eventually(() => player.text("#editor-problem"), /more than one solution/);
  await text.fill(EASY.givens.replace(/.{9}/g, "$&\n"));
  await player.click("Play");
  await eventually(() => player.grid(), EASY.givens);
});

scenario(
  "a copied link opens the puzzle, and a bad one says why not",
  async ({ open, host }) => {
    const player = await open(LINK);
    const { page } = player;
    await player.click("Copy link");
    await eventually(() => player.text("#remark"), "Link copied.");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, `${host.url}#p=${HARD.givens.replaceAll(".", "0")}`);

    await player.type(0, "5");
    await page.goto(`${host.url}#p=3${HARD.givens.slice(1)}`);
    await eventually(() => player.text("#editor-problem"), /no solution/);
    await player.click("Cancel");
    await page.goto(`${host.url}#p=${EASY.givens}`);
    await player.click("Discard it");
    await eventually(() => player.grid(), EASY.givens);
    await player.press("Control+v");
    await eventually(() => player.grid(), HARD.givens);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);
