/* Replays recorded samples, and compares each status and score with Java's. A line of the file is whether a
   shot starts, the time, the sample, the status and the scores. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "prefix_monitor.h"

static const double tolerance = 1e-4;

/* Trees jump at a split, so a value that rounds the other way there may change a rare score by more. */
static const double ties_allowed = @tiesAllowed@;

enum { BATCH = 4096 };

static struct { int starts, status, found_status; double time; float sample[PREFIX_INPUTS], scores[PREFIX_OUTPUTS], found[PREFIX_OUTPUTS]; } steps[BATCH];

static int read_vector(int n) {
  int fields = scanf("%d %lf", &steps[n].starts, &steps[n].time);
  for (int i = 0; i < PREFIX_INPUTS; i++) fields += scanf("%f", &steps[n].sample[i]);
  fields += scanf("%d", &steps[n].status);
  for (int i = 0; i < PREFIX_OUTPUTS; i++) fields += scanf("%f", &steps[n].scores[i]);
  return fields == 3 + PREFIX_INPUTS + PREFIX_OUTPUTS;
}

int main(void) {
  static prefix_state state;
  long total = 0, scored = 0, off = 0, differing = 0;
  double largest = 0, seconds = 0;
  prefix_init(&state);
  for (int count = BATCH; count == BATCH; total += count) {
    clock_t start;
    for (count = 0; count < BATCH && read_vector(count);) count++;
    start = clock();
    for (int n = 0; n < count; n++) {
      if (steps[n].starts) prefix_reset(&state);
      steps[n].found_status = (int)prefix_step(&state, steps[n].time, steps[n].sample);
      for (int i = 0; i < PREFIX_OUTPUTS; i++) steps[n].found[i] = prefix_scores(&state)[i];
    }
    seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    for (int n = 0; n < count; n++) {
      double error = 0;
      for (int i = 0; i < PREFIX_OUTPUTS; i++) {
        error = fmax(error, !isnan(steps[n].found[i]) != !isnan(steps[n].scores[i]) ? 1 : fabs(steps[n].found[i] - steps[n].scores[i]));
      }
      largest = fmax(largest, error);
      off += error > tolerance;
      scored += !isnan(steps[n].scores[0]);
      differing += steps[n].found_status != steps[n].status;
    }
  }
  printf("%ld samples, %ld with a score: %ld scores are off by over %g (at most %.2g), and %ld statuses differ. A scored sample took %.2f us.\n",
         total, scored, off, tolerance, largest, differing, 1e6 * seconds / (double)(scored > 0 ? scored : 1));
  return !(feof(stdin) && scored > 0 && differing == 0 && (double)off <= ties_allowed * (double)scored);
}
