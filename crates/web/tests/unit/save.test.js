import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode } from "../../site/js/save.js";
import { Store } from "../../site/js/store.js";
import { HARD } from "../puzzles.js";

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const FIXTURE = fixture("save-v1.json");

test("a save of version 1 opens", () => {
  const save = decode(FIXTURE);
  assert.equal(save?.givens, HARD.givens);
  assert.deepEqual(
    [save.values[0], save.notes[2], save.hints, save.milliseconds],
    [5, 64, 1, 754_000],
  );
});

test("the time, a best time and the settings of version 1 open", () => {
  const items = JSON.parse(fixture("storage-v1.json"));
  const store = new Store(() => ({ getItem: (key) => JSON.stringify(items[key]), setItem() {} }));
  assert.deepEqual(
    [store.time(HARD.givens), store.best("hard"), store.settings()],
    [760_000, 61_000, { level: "expert", timerHidden: true }],
  );
});

test("a save with any part damaged does not", () => {
  const sound = JSON.parse(FIXTURE);
  const damage = [
    ...Object.keys(sound).flatMap((key) =>
      [undefined, null, -1, "x", [[]]].map((bad) => ({ [key]: bad })),
    ),
    { version: 2 },
    { values: ".".repeat(81) },
    { past: [[[1, 0, 0]]] },
    { future: [[[81, 0, 0]]] },
  ];
  for (const part of damage) {
    assert.equal(decode(JSON.stringify({ ...sound, ...part })), null, JSON.stringify(part));
  }
  for (const text of ["", "null", "[]", FIXTURE.slice(0, 200)]) assert.equal(decode(text), null);
});

test("two tabs keep the better time of each level", () => {
  const items = new Map([["ninefold.best.expert", "{"]]);
  /** @type {Pick<Storage, "getItem" | "setItem">} */
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  };
  const [one, other, later] = [1, 2, 3].map(() => new Store(() => storage));
  assert.ok(one.offerBest("easy", 100));
  assert.ok(!other.offerBest("easy", 200));
  assert.ok(other.offerBest("hard", 300));
  assert.deepEqual(
    [later.best("easy"), later.best("hard"), later.best("expert")],
    [100, 300, Infinity],
  );
});

test("without storage, a best time lasts for the visit", () => {
  const store = new Store(() => {
    throw new Error("blocked");
  });
  assert.ok(store.offerBest("easy", 100));
  assert.equal(store.best("easy"), 100);
});
