/* The Ninefold Sudoku engine. Written by cbindgen from src/lib.rs. MIT OR Apache-2.0. */

#ifndef NINEFOLD_H
#define NINEFOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The characters of a 9x9 grid.
 */
#define NINEFOLD_CELLS 81

/**
 * Room for a grid of any size, and its final zero.
 */
#define NINEFOLD_GRID_SIZE 626

/**
 * How a call, or one puzzle of a batch, went. Later versions may add values.
 */
typedef enum {
  /**
   * Done. A puzzle has exactly one solution.
   */
  NINEFOLD_STATUS_OK = 0,
  /**
   * The puzzle has no solution.
   */
  NINEFOLD_STATUS_NONE = 1,
  /**
   * The puzzle has several.
   */
  NINEFOLD_STATUS_MULTIPLE = 2,
  /**
   * The engine gave up.
   */
  NINEFOLD_STATUS_UNKNOWN = 3,
  /**
   * The puzzle cannot be read, or an argument is null, too small or not one of its choices.
   */
  NINEFOLD_STATUS_INVALID = 4,
  /**
   * Threads could not start, or Ninefold has a bug.
   */
  NINEFOLD_STATUS_FAILED = 5,
} NinefoldStatus;

/**
 * How hard a puzzle is.
 */
typedef struct {
  /**
   * Sudoku Explainer's rating; NaN for a size other than 9x9.
   */
  double rating;
  /**
   * False if that is only a lower bound.
   */
  bool complete;
  /**
   * "easy", "medium", "hard" or "expert".
   */
  char level[16];
  /**
   * The hardest technique, such as "x-wing"; empty if there is none.
   */
  char hardest[48];
} NinefoldRating;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Solves a puzzle of any size, in any spelling that the command line reads. If it has exactly one
 * solution, that goes to `solution` as a string; otherwise the string is empty.
 *
 * # Safety
 * `puzzle` is a string, and `solution` has room for `size` characters.
 */
NinefoldStatus ninefold_solve(const char *puzzle, char *solution, size_t size);

/**
 * Counts a puzzle's solutions, up to `limit`.
 *
 * # Safety
 * `puzzle` is a string, and `count` points to a number.
 */
NinefoldStatus ninefold_count(const char *puzzle, uint64_t limit, uint64_t *count);

/**
 * Solves `count` 9x9 puzzles with the SIMD solver, on this many `threads`, or on all cores for 0.
 *
 * A puzzle is 81 characters, with `.` or `0` for a blank, and the next starts `stride` characters
 * on: 82 for the lines of a file. Its solution, or 81 dots, goes to the same place in `solutions`.
 *
 * # Safety
 * `puzzles` and `solutions` reach to the end of the last grid, and do not overlap. `statuses` has
 * room for `count`.
 */
NinefoldStatus ninefold_solve_batch(const char *puzzles,
                                    size_t count,
                                    size_t stride,
                                    size_t threads,
                                    char *solutions,
                                    NinefoldStatus *statuses);

/**
 * Rates a puzzle that has exactly one solution. `deep` uses nested chains too, which are slow.
 *
 * # Safety
 * `puzzle` is a string, and `rating` points to room for one.
 */
NinefoldStatus ninefold_rate(const char *puzzle, bool deep, NinefoldRating *rating);

/**
 * Makes the `count` 9x9 puzzles that `ninefold generate` does from this `seed`, laid out as for
 * `ninefold_solve_batch`. `level` is "easy", "medium", "hard" or "expert"; or null for any.
 *
 * # Safety
 * `level` is null or a string, and `puzzles` reaches to the end of the last grid.
 */
NinefoldStatus ninefold_generate(const char *level,
                                 uint64_t seed,
                                 size_t count,
                                 size_t stride,
                                 size_t threads,
                                 char *puzzles);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NINEFOLD_H */
