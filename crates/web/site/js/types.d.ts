export type Level = "easy" | "medium" | "hard" | "expert";

/** A proper puzzle, from the engine. Its grids are 81 characters, with `.` for a blank. */
export interface Puzzle {
  givens: string;
  solution: string;
  level: Level;
  rating: string;
}

/** A digit in a cell. Cells count from 0 to 80, row by row. */
export type Mark = [cell: number, digit: number];

/** The next step or the first mistake, from the engine. */
export interface Explanation {
  mistake: boolean;
  title: string;
  look: string;
  why: string;
  region: number[];
  pattern: number[];
  placements: Mark[];
  eliminations: Mark[];
  candidates: number[];
}

/** What the worker answers to. */
export interface Engine {
  generate(level: Level): Promise<Puzzle>;
  read(text: string): Promise<string>;
  open(text: string): Promise<Puzzle>;
  explain(givens: string, values: string, notes: readonly number[]): Promise<Explanation | null>;
}

/** One step of history: the contents to put back into each cell that it touched. */
export type Move = [cell: number, value: number, notes: number][];

/** What the player has done. A value of 0 is a blank; bit `d - 1` of a note is digit `d`. */
export interface Progress {
  /** Whether New grid made the puzzle. Only such a game can set a best time. */
  readonly generated: boolean;
  readonly values: readonly number[];
  readonly notes: readonly number[];
  readonly past: readonly Move[];
  readonly future: readonly Move[];
  readonly hints: number;
}

export interface Game extends Progress {
  readonly puzzle: Puzzle;
}

export interface Save extends Progress {
  readonly givens: string;
  readonly milliseconds: number;
}

export interface Settings {
  level: Level;
  timerHidden: boolean;
}

/** An explanation on show: where to look, and later why. */
export interface Lesson {
  explanation: Explanation;
  stage: "look" | "why";
}

/** Everything that is drawn, but for the clock. */
export interface State {
  game: Game | null;
  selected: number | null;
  noting: boolean;
  /** The cells that Check found wrong, until each is changed. */
  wrong: number[];
  lesson: Lesson | null;
  /** Whether the game just finished set a best time. */
  record: boolean;
  settings: Settings;
}
