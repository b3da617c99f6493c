/* Reads a table of shots as CSV on standard input, and writes what `tokawatch predict` writes.
   It takes commas and SI units, as `tokawatch convert` writes them. Unlike the monitor, it uses the heap. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "prefix_monitor.h"

enum { SHOT = PREFIX_INPUTS, TIME, MACHINE, KEYS, MOST_COLUMNS = 2000, LONGEST_CELL = 256, MOST_MACHINES = 64, CLASSIFIES = @classifies@ };

/* Each way to write a column's name: in lower case, with underscores for spaces. The usual way comes first. */
static const struct { int key; const char *name; } names[] = {
@names@
  {SHOT, "shot"}, {TIME, "time"}, {TIME, "time_[s]"}, {MACHINE, "machine"}};
static const char *const classes[] = {@classes@};
static const char heading[] = @heading@;
static const int shot_input = @shotInput@;

/* Seconds by which each recorded signal was delayed in training, and is here. */
static const double delays[PREFIX_INPUTS] = {@delays@};

typedef struct { int machine; long long shot; double time; float values[PREFIX_INPUTS]; } row;

static char cells[MOST_COLUMNS][LONGEST_CELL], machines[MOST_MACHINES][LONGEST_CELL];
static int machine_count;
static long line;
static row *rows;
static size_t row_count;

static void fail(const char *problem, const char *subject) {
  fprintf(stderr, "Error: line %ld: %s '%s'. `tokawatch convert` writes a table that this reads.\n", line, problem, subject);
  exit(2);
}

/* Returns how many cells the next line has; 0 at the end. */
static int read_line(void) {
  int count = 0, length = 0, quoted = 0, last = 0, c;
  line++;
  for (; (c = getchar()) != EOF && (quoted || c != '\n'); last = c) {
    if (c == '"') quoted = !quoted;
    if (c == ',' && !quoted) {
      cells[count][length] = '\0';
      length = 0;
      if (++count == MOST_COLUMNS) fail("there are too many columns after", cells[0]);
    } else if ((c == '"' ? quoted && last == '"' : quoted || c != '\r') && length + 1 < LONGEST_CELL) {
      cells[count][length++] = (char)c;
    }
  }
  cells[count][length] = '\0';
  return c == EOF && last == 0 ? 0 : count + 1;
}

static int is_named(const char *cell, const char *name) {
  if (strncmp(cell, "\357\273\277", 3) == 0) cell += 3;
  while (isspace((unsigned char)*cell) || (*cell == '\'' && *name != '\'')) cell++;
  for (; *cell && *name; name++) {
    if (*name == '_' && strchr(" \t\r\n-", *cell)) cell += strspn(cell, " \t\r\n-");
    else if (tolower((unsigned char)*cell++) != (unsigned char)*name) return 0;
  }
  return !*name && !cell[strspn(cell, " \t")];
}

static double number(const char *cell) {
  char *end;
  const double value = strtod(cell, &end);
  if (end[strspn(end, " ")] && !is_named(cell, "na") && !is_named(cell, "n/a") && !is_named(cell, "null")) fail("this is not a number:", cell);
  return end == cell ? NAN : value;
}

static int machine_of(const char *name) {
  int machine = 0;
  while (machine < machine_count && strcmp(machines[machine], name) != 0) machine++;
  if (machine == MOST_MACHINES) fail("there are too many machines at", name);
  if (machine == machine_count) strcpy(machines[machine_count++], name);
  return machine;
}

/* Adds a row with no values. */
static row *add_row(const row *keys, double time) {
  if ((row_count & (row_count + 1)) == 0 && !(rows = realloc(rows, 2 * (row_count + 1) * sizeof *rows))) fail("there is no memory left at", cells[0]);
  rows[row_count] = *keys;
  rows[row_count].time = time;
  for (int i = 0; i < PREFIX_INPUTS; i++) rows[row_count].values[i] = NAN;
  return &rows[row_count++];
}

static void read_rows(void) {
  int columns[KEYS], width = read_line(), count;
  for (int key = 0; key < KEYS; key++) columns[key] = -1;
  for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
    for (int column = 0; column < width; column++) {
      if (columns[names[n].key] < 0 && is_named(cells[column], names[n].name)) columns[names[n].key] = column;
    }
  }
  for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
    if (columns[names[n].key] < 0 && names[n].key != MACHINE) fail("there is no column", names[n].name);
  }
  while ((count = read_line()) > 0) {
    row keys = {0, 0, 0, {0}};
    size_t own;
    if (count == 1 && !cells[0][0]) continue;
    if (count < width) fail("there are too few cells after", cells[0]);
    keys.time = number(cells[columns[TIME]]);
    if (!isfinite(keys.time) || !(fabs(number(cells[columns[SHOT]])) < 1e15)) fail("the shot or the time is missing after", cells[0]);
    keys.shot = (long long)number(cells[columns[SHOT]]);
    keys.machine = machine_of(columns[MACHINE] < 0 ? "" : cells[columns[MACHINE]]);
    own = row_count;
    add_row(&keys, keys.time);
    for (int i = 0; i < PREFIX_INPUTS; i++) {
      row *target = delays[i] > 0 ? add_row(&keys, rint((keys.time + delays[i]) * 1e9) / 1e9) : &rows[own];
      target->values[i] = i == shot_input ? (float)keys.shot : (float)number(cells[columns[i]]);
    }
  }
}

static int by_shot(const row *a, const row *b) {
  return a->machine != b->machine ? strcmp(machines[a->machine], machines[b->machine]) : (a->shot > b->shot) - (a->shot < b->shot);
}

static int by_time(const void *first, const void *second) {
  const row *a = first, *b = second;
  return by_shot(a, b) ? by_shot(a, b) : (a->time > b->time) - (a->time < b->time);
}

static void write_row(void *context, double time, const float *scores, prefix_status status) {
  const row *at = context;
  int likeliest = 0;
  for (int i = 1; i < PREFIX_OUTPUTS; i++) likeliest = scores[i] > scores[likeliest] ? i : likeliest;
  printf("%lld,%.15g", at->shot, time);
  if (CLASSIFIES) printf(",%s", classes[likeliest]);
  for (int i = 0; i < PREFIX_OUTPUTS; i++) isnan(scores[i]) ? printf(",") : printf(",%.9g", scores[i]);
  if (!CLASSIFIES) printf(",%d", status == PREFIX_ALARM);
  if (machine_count > 1) printf(",\"%s", strspn(machines[at->machine], "=+-@") ? "'" : "");
  for (const char *c = machines[at->machine]; machine_count > 1 && *c; c++) printf(*c == '"' ? "\"%c" : "%c", *c);
  if (machine_count > 1) putchar('"');
  putchar('\n');
}

int main(void) {
  static prefix_state state;
  read_rows();
  if (row_count > 0) qsort(rows, row_count, sizeof *rows, by_time);
  printf("%s%s\n", heading, machine_count > 1 ? ",machine" : "");
  prefix_init(&state);
  for (size_t first = 0, next; first < row_count; first = next) {
    float sample[PREFIX_INPUTS];
    prefix_status status;
    for (next = first; next < row_count && by_time(&rows[first], &rows[next]) == 0;) next++;
    for (int i = 0; i < PREFIX_INPUTS; i++) { /* rows that share a time are averaged */
      double sum = 0, count = 0;
      for (size_t r = first; r < next; r++) {
        sum += isfinite(rows[r].values[i]) ? rows[r].values[i] : 0;
        count += isfinite(rows[r].values[i]) != 0;
      }
      sample[i] = count > 0 ? (float)(sum / count) : NAN;
    }
    if (first > 0 && by_shot(&rows[first - 1], &rows[first])) prefix_reset(&state);
    prefix_listen(&state, CLASSIFIES ? NULL : write_row, &rows[first]);
    status = prefix_step(&state, rows[first].time, sample);
    if (CLASSIFIES) write_row(&rows[first], rows[first].time, prefix_scores(&state), status);
  }
  free(rows);
  return fflush(stdout) != 0;
}
