import assert from "node:assert/strict";
import { test } from "node:test";
import { place } from "../../site/js/game.js";
import { Session } from "../../site/js/session.js";
import { Store } from "../../site/js/store.js";
import { HARD } from "../puzzles.js";

/** @import { Engine } from "../../site/js/types.js" */

/** Sessions on one storage, which hear of each other only when they resume. */
function tabs() {
  const items = new Map();
  /** @type {Pick<Storage, "getItem" | "setItem">} */
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  };
  const unused = () => assert.fail("a session only opens puzzles");
  /** @type {Engine} */
  const engine = { open: async () => HARD, generate: unused, read: unused, explain: unused };
  return [1, 2].map(
    () => new Session(engine, new Store(() => storage), { changed() {}, saved() {} }),
  );
}

test("a tab that has missed a move hands over its time, and keeps off the move", async () => {
  const [idle, busy] = tabs();
  idle.begin(HARD, true);
  await busy.resume();
  assert.ok(busy.state.game);
  busy.play(place(busy.state.game, 0, 5));
  idle.clock.set(true, 60_000);
  idle.setVisible(false);
  await busy.resume();
  assert.equal(busy.state.game.values[0], 5);
  assert.ok(busy.clock.milliseconds >= 60_000);
});

test("a puzzle begun again starts from no time", async () => {
  const [one, other] = tabs();
  one.begin(HARD, false);
  one.clock.set(true, 60_000);
  one.saveTime();
  one.begin(HARD, false);
  await other.resume();
  assert.equal(other.clock.milliseconds, 0);
});
