// Joins the page to the session: events go in, and drawing comes out.

import { Refusal, reason, startEngine } from "./engine.js";
import { hasProgress, isSolved } from "./game.js";
import { columnOf, LEVELS, shifted } from "./grid.js";
import { ARROWS, actionOf, digitOf } from "./keys.js";
import { linkedPuzzle, linkTo } from "./link.js";
import * as moves from "./moves.js";
import { installOffline } from "./offline.js";
import { Session } from "./session.js";
import { Store } from "./store.js";
import { Board } from "./view/board.js";
import { confirmDiscard, copyLink, offerUpdate, warn } from "./view/dialogs.js";
import { byId } from "./view/dom.js";
import { Editor } from "./view/editor.js";
import { Panel } from "./view/panel.js";

/** @import { Puzzle } from "./types.js" */

const TICK_MILLISECONDS = 250;
const SAVE_MILLISECONDS = 5000;

const engine = startEngine();
const store = new Store(() => localStorage);
const session = new Session(engine, store, { changed: draw, saved });
const board = new Board(byId("board"), (selected) => session.show({ selected }));
const panel = new Panel((digit) => attempt(() => make(moves.enter(digit))));
const editor = new Editor(engine, adopt);

/** What each `data-action` button does. @type {Record<string, () => unknown>} */
const ACTIONS = {
  undo: () => make(moves.undo),
  redo: () => make(moves.redo),
  erase: () => make(moves.erase),
  notes: () => make(moves.notes),
  fill: () => make(moves.fillNotes),
  check: () => make(moves.check),
  hint: () => make(moves.hint),
  explain: () => make(moves.explain(engine)),
  follow: () => make(moves.follow),
  dismiss: () => make(moves.dismiss),
  new: newGrid,
  edit: () => editor.open(),
  link: share,
  print: () => print(),
  timer: () => session.configure({ timerHidden: !session.state.settings.timerHidden }),
  acknowledge: () => warn(""),
};

function draw() {
  board.draw(session.state);
  panel.draw(session.state, session.clock.milliseconds, (level) => store.best(level));
}

/** @param {boolean} stored */
function saved(stored) {
  byId("unsaved").hidden = stored;
}

/** Whatever goes wrong is shown, and the game goes on. @param {() => unknown} task */
async function attempt(task) {
  try {
    await task();
  } catch (error) {
    warn(reason(error));
  }
}

/** @param {moves.Move} move */
async function make(move) {
  const { game } = session.state;
  if (!game || isSolved(game)) return;
  const focused = document.activeElement;
  const reply = await move(session, game);
  const { game: after, lesson } = session.state;
  if (after && isSolved(after)) {
    panel.say({ echo: byId("result-text").textContent });
    byId("result").scrollIntoView({ block: "nearest" });
  } else {
    panel.say(reply);
  }
  // A button that has gone must not take the focus with it.
  if (focused?.closest("[hidden]")) (lesson ? byId("lesson-why") : board).focus();
}

async function mayDiscard() {
  // The progress at stake may be another tab's.
  await session.resume();
  const { game } = session.state;
  return !game || !hasProgress(game) || confirmDiscard();
}

async function newGrid() {
  if (!(await mayDiscard())) return;
  begin(await engine.generate(session.state.settings.level), true);
}

/**
 * Plays a puzzle from outside. Returns false if the player would rather keep their game.
 * @param {Puzzle} puzzle
 */
async function adopt(puzzle) {
  const { game } = session.state;
  if (game?.puzzle.givens === puzzle.givens && !isSolved(game)) {
    panel.say({ remark: "This is the puzzle that you are playing." });
    return true;
  }
  const agreed = await mayDiscard();
  if (agreed) begin(puzzle, false);
  return agreed;
}

/** @type {(puzzle: Puzzle, generated: boolean) => void} */
function begin(puzzle, generated) {
  const first = !session.state.game;
  session.begin(puzzle, generated);
  panel.say({ echo: `New ${puzzle.level} grid, rated ${puzzle.rating}.` });
  if (first) return;
  warn("");
  board.focus();
  byId("board").scrollIntoView({ block: "nearest" });
}

/** Plays the puzzle in a link or the clipboard, or shows why not. @param {string} text */
async function openText(text) {
  try {
    await adopt(await engine.open(text));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await editor.refuse(text, error.message);
  }
}

async function openLink() {
  const text = linkedPuzzle(location.hash);
  if (text === null) return;
  // Otherwise a reload would bring this puzzle back over a later one.
  history.replaceState(null, "", location.pathname + location.search);
  await openText(text);
}

async function share() {
  const { game } = session.state;
  if (game && (await copyLink(linkTo(game.puzzle.givens, location.href)))) {
    panel.say({ remark: "Link copied." });
  }
}

/** What a key does here, if anything. @param {KeyboardEvent} event */
function meaningOf(event) {
  const [digit, action] = [digitOf(event), actionOf(event)];
  if (digit !== null) return () => make(digit ? moves.enter(digit) : moves.erase);
  if (action) return ACTIONS[action];
  const cell = destination(event);
  if (cell === null) return null;
  return () => {
    session.show({ selected: cell });
    board.focus();
    document.activeElement?.scrollIntoView({ block: "nearest" });
  };
}

/** The cell that a key leads to, or null. @param {KeyboardEvent} event */
function destination({ key, target, altKey, metaKey }) {
  // The levels need their arrows, and the texts theirs to scroll.
  if (altKey || metaKey || !(target instanceof Element)) return null;
  if (target.closest("input, #help, #lesson-why")) return null;
  const [{ selected }, arrow] = [session.state, ARROWS[key]];
  if (arrow) return selected === null ? 0 : shifted(selected, ...arrow);
  if (selected === null || !target.closest("#board")) return null;
  const start = selected - columnOf(selected);
  return { Home: start, End: start + 8 }[key] ?? null;
}

const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

function listenToPlayer() {
  for (const button of document.querySelectorAll("[data-action]")) {
    const action = ACTIONS[button.getAttribute("data-action") ?? ""];
    button.addEventListener("click", () => attempt(action));
  }
  for (const level of LEVELS) {
    byId(`level-${level}`).addEventListener("change", () => session.configure({ level }));
  }
  document.addEventListener("keydown", (event) => {
    const meaning = isDialogOpen() ? null : meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    attempt(meaning);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isDialogOpen()) attempt(() => openText(text));
  });
  window.addEventListener("hashchange", () => attempt(openLink));
}

function keepTime() {
  const catchUp = () => attempt(() => session.resume());
  const look = () => {
    session.setVisible(document.visibilityState === "visible");
    // A sleeping tab hears nothing of the others.
    if (session.state.game && !document.hidden) catchUp();
  };
  look();
  document.addEventListener("visibilitychange", look);
  window.addEventListener("pageshow", look);
  window.addEventListener("pagehide", () => session.setVisible(false));
  window.addEventListener("storage", catchUp);
  setInterval(() => panel.drawTime(session.clock.milliseconds), TICK_MILLISECONDS);
  setInterval(() => session.saveTime(), SAVE_MILLISECONDS);
}

draw();
listenToPlayer();
keepTime();
await attempt(async () => {
  if (!(await session.resume())) warn("The saved game could not be read, so this is a new one.");
  await openLink();
  if (!session.state.game) await newGrid();
});
installOffline(offerUpdate);
