// The game in hand: its clock, its save, and keeping in step with other tabs. It draws nothing.

import { Clock } from "./clock.js";
import { Refusal } from "./engine.js";
import { isSolved, start } from "./game.js";
import { bit, CELLS } from "./grid.js";
import { decode, encode } from "./save.js";

/** @import { Store } from "./store.js" */
/** @import { Engine, Game, Lesson, Puzzle, Settings, State } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(stored: boolean) => void} saved Told whether storage took the game.
 */

export class Session {
  clock = new Clock();
  /** @type {Readonly<State>} */
  state;
  #engine;
  #store;
  #listener;
  #visible = false;
  /** The save as this tab last read or wrote it. @type {string | null} */
  #seen = null;

  /**
   * @param {Engine} engine
   * @param {Store} store
   * @param {Listener} listener
   */
  constructor(engine, store, listener) {
    this.#engine = engine;
    this.#store = store;
    this.#listener = listener;
    this.state = { ...untouched(), game: null, settings: store.settings() };
  }

  /** Changes what is shown but not saved. @param {Partial<State>} changes */
  show(changes) {
    this.state = { ...this.state, ...changes };
    this.#listener.changed();
  }

  /** @param {Partial<Settings>} changes */
  configure(changes) {
    this.#store.saveSettings({ ...this.#store.settings(), ...changes });
    this.show({ settings: { ...this.state.settings, ...changes } });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} generated
   */
  begin(puzzle, generated) {
    this.clock.set(this.#visible, 0);
    this.#store.saveTime(puzzle.givens, 0);
    this.show({ ...untouched(), game: start(puzzle, generated) });
    this.#save();
  }

  /** Moves on to a later state of the same puzzle. @param {Game} game */
  play(game) {
    if (game === this.state.game) return;
    const solved = isSolved(game);
    if (solved) this.clock.set(false);
    const counts = solved && game.generated && game.hints === 0;
    const record = counts && this.#store.offerBest(game.puzzle.level, this.clock.milliseconds);
    this.show({ ...carriedOver(this.state, game), game, record });
    this.#save();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.saveTime();
    this.#visible = visible;
    this.clock.set(visible && this.state.game !== null && !isSolved(this.state.game));
  }

  saveTime() {
    const { game } = this.state;
    if (game && this.clock.running)
      this.#store.saveTime(game.puzzle.givens, this.clock.milliseconds);
  }

  /** Catches up with storage. Returns false if it holds a game that cannot be read. */
  async resume() {
    const readable = await this.#resumeGame();
    const { game } = this.state;
    if (game && !isSolved(game)) {
      const stored = this.#store.time(game.puzzle.givens);
      this.clock.set(this.#visible, Math.max(stored, this.clock.milliseconds));
    }
    this.#listener.changed();
    return readable;
  }

  async #resumeGame() {
    const text = this.#store.game();
    if (text === null || text === this.#seen) return true;
    const save = decode(text);
    const held = this.state.game?.puzzle;
    const puzzle = save && (held?.givens === save.givens ? held : await this.#prove(save.givens));
    // Somebody saved again while the engine worked, and that supersedes this.
    if (this.state.game && text !== this.#store.game()) return true;
    this.#seen = text;
    if (!save || !puzzle) {
      this.#store.setAside(text);
      return false;
    }
    const { givens: _, milliseconds, ...progress } = save;
    const game = { ...progress, puzzle };
    this.clock.set(this.#visible && !isSolved(game), milliseconds);
    this.show({ ...(puzzle === held ? carriedOver(this.state, game) : untouched()), game });
    return true;
  }

  /** @param {string} givens */
  async #prove(givens) {
    try {
      return await this.#engine.open(givens);
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  #save() {
    if (!this.state.game) return;
    const text = encode(this.state.game, this.clock.milliseconds);
    const stored = this.#store.saveGame(text);
    // After a failure the stored game is older than this one, and must not pass for news.
    this.#seen = stored ? text : this.#store.game();
    this.#listener.saved(stored);
  }
}

/** @returns {Omit<State, "game" | "settings">} */
function untouched() {
  return { selected: null, noting: false, wrong: [], lesson: null, record: false };
}

/**
 * The marks and the lesson that still hold once the game has moved on.
 * @param {State} state
 * @param {Game} after
 */
function carriedOver({ game: before, wrong, lesson }, after) {
  return {
    wrong: wrong.filter((cell) => before?.values[cell] === after.values[cell]),
    lesson: before && lesson && stillHolds(lesson, before, after) ? lesson : null,
  };
}

/**
 * A step stays on show while the player rubs out its notes one by one.
 * @type {(lesson: Lesson, before: Game, after: Game) => boolean}
 */
function stillHolds({ explanation: { placements, eliminations } }, before, after) {
  if (CELLS.some((cell) => before.values[cell] !== after.values[cell])) return false;
  if (CELLS.every((cell) => before.notes[cell] === after.notes[cell])) return true;
  const { notes } = after;
  return (
    placements.length > 0 ||
    eliminations.some(([at, digit]) => !notes[at] || notes[at] & bit(digit))
  );
}
