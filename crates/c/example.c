/* Each function of the C library, used rightly and wrongly. See docs/c.md. */

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "ninefold.h"

enum { COUNT = 100, LINE = NINEFOLD_CELLS + 1 };

int main(void) {
    char solution[NINEFOLD_GRID_SIZE];
    assert(ninefold_solve("1..4..1..3..4..3", solution, sizeof solution) == NINEFOLD_STATUS_OK);
    assert(strcmp(solution, "1234341223414123") == 0);
    assert(ninefold_solve("11..............", solution, sizeof solution) == NINEFOLD_STATUS_NONE);
    assert(solution[0] == 0);

    uint64_t count;
    assert(ninefold_count("................", 1000, &count) == NINEFOLD_STATUS_MULTIPLE);
    assert(count == 288);

    /* The character between two grids is left alone, so each row here is a string. */
    static char puzzles[COUNT][LINE], solutions[COUNT][LINE];
    NinefoldStatus statuses[COUNT];
    assert(ninefold_generate("expert", 4, COUNT, LINE, 0, (char *)puzzles) == NINEFOLD_STATUS_OK);
    puzzles[7][0] = '!';
    assert(ninefold_solve_batch((char *)puzzles, COUNT, LINE, 0, (char *)solutions, statuses) ==
           NINEFOLD_STATUS_OK);
    for (int at = 0; at < COUNT; at++) {
        assert(statuses[at] == (at == 7 ? NINEFOLD_STATUS_INVALID : NINEFOLD_STATUS_OK));
        assert(ninefold_solve(puzzles[at], solution, sizeof solution) == statuses[at]);
        assert(at == 7 || strcmp(solution, solutions[at]) == 0);
    }

    NinefoldRating rating;
    assert(ninefold_rate(puzzles[0], false, &rating) == NINEFOLD_STATUS_OK);
    printf("%s %.1f %s %s\n", puzzles[0], rating.rating, rating.level, rating.hardest);

    assert(ninefold_solve(NULL, solution, sizeof solution) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_solve(puzzles[0], solution, NINEFOLD_CELLS) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_count(puzzles[0], 2, NULL) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_rate(puzzles[0], false, NULL) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_generate("fiendish", 1, 1, LINE, 0, solution) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_generate(NULL, 1, SIZE_MAX, LINE, 0, solution) == NINEFOLD_STATUS_INVALID);
    assert(ninefold_solve_batch(puzzles[0], 1, 80, 0, solution, statuses) == NINEFOLD_STATUS_INVALID);
    return 0;
}
