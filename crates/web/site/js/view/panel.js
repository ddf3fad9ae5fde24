// Draws everything around the grid.

import { formatTime } from "../clock.js";
import { isSolved, remaining } from "../game.js";
import { DIGITS, LEVELS } from "../grid.js";
import { counted } from "../moves.js";
import { byId, capitalised, create, setClasses, setText } from "./dom.js";

/** @import { Reply } from "../moves.js" */
/** @import { Game, Level, Lesson, State } from "../types.js" */

export class Panel {
  #keys = DIGITS.map((digit) => {
    const left = create("small", {});
    const face = create("b", {}, String(digit));
    return { digit, left, button: create("button", { type: "button" }, face, " ", left) };
  });

  /** @param {(digit: number) => void} enter */
  constructor(enter) {
    for (const { digit, button } of this.#keys) {
      button.addEventListener("click", () => enter(digit));
      byId("pad").append(button);
    }
  }

  /**
   * @param {State} state
   * @param {number} milliseconds
   * @param {(level: Level) => number} best
   */
  draw({ game, noting, lesson, record, settings }, milliseconds, best) {
    byId(`level-${settings.level}`, HTMLInputElement).checked = true;
    for (const level of LEVELS) {
      const time = best(level);
      setText(byId(`best-${level}`), time === Infinity ? "–" : formatTime(time));
    }
    byId("timer").hidden = settings.timerHidden;
    byId("hide-timer").ariaPressed = String(settings.timerHidden);
    if (!game) return;

    setText(byId("level"), capitalised(game.puzzle.level));
    setText(byId("rating"), `Rating ${game.puzzle.rating}`);
    setText(byId("hints"), game.hints ? counted(game.hints, "hint") : "");
    this.drawTime(milliseconds);
    this.#drawControls(game, noting);
    drawLesson(lesson);
    byId("result").hidden = !isSolved(game);
    setText(byId("result-title"), `Solved in ${formatTime(milliseconds)}`);
    setText(byId("result-detail"), verdict(game, record, best(game.puzzle.level)));
  }

  /** @param {number} milliseconds */
  drawTime(milliseconds) {
    setText(byId("timer"), formatTime(milliseconds));
  }

  /** @param {Reply} reply */
  say({ remark = "", echo = "" }) {
    setText(byId("remark"), remark);
    // A new node is announced even if it repeats the last one.
    byId("announcer").replaceChildren(create("p", {}, `${remark} ${echo}`.trim()));
  }

  /**
   * @param {Game} game
   * @param {boolean} noting
   */
  #drawControls(game, noting) {
    for (const { digit, left, button } of this.#keys) {
      const count = remaining(game, digit);
      setText(left, count ? `${count} left` : "done");
      setClasses(button, { done: count === 0 });
    }
    setClasses(byId("pad"), { noting });
    byId("notes").ariaPressed = String(noting);
    setText(byId("notes-state"), noting ? "on" : "off");

    for (const id of ["pad", "tools"]) byId(id).hidden = isSolved(game);

    // Unlike `disabled`, this leaves the focus where it is.
    byId("undo").ariaDisabled = String(game.past.length === 0);
    byId("redo").ariaDisabled = String(game.future.length === 0);
  }
}

/** @param {Lesson | null} lesson */
function drawLesson(lesson) {
  byId("lesson").hidden = !lesson;
  if (!lesson) return;
  const { mistake, title, look, why } = lesson.explanation;
  const told = lesson.stage === "why";
  setClasses(byId("lesson"), { mistake });
  setText(byId("lesson-title"), told || mistake ? title : "The next step");
  setText(byId("lesson-look"), look);
  setText(byId("lesson-why"), told ? why : "");
  byId("lesson-why").hidden = !told;
  byId("why").hidden = told;
  byId("follow").hidden = !told || mistake;
}

/** @type {(game: Game, record: boolean, best: number) => string} */
function verdict({ puzzle, hints, generated }, record, best) {
  const level = capitalised(puzzle.level);
  if (record) return `A new best time for ${level}.`;
  if (hints > 0) return `With ${counted(hints, "hint")}. Best times are for games without any.`;
  if (generated && best < Infinity) return `Your best for ${level} is ${formatTime(best)}.`;
  return "With no hints. Best times are for grids from New grid.";
}
