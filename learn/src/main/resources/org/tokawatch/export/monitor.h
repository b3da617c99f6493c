/* Exported by Tokawatch: @what@

   Call prefix_init once, prefix_step for each sample, and prefix_reset between shots. All that changes is in
   a prefix_state, which you own: make it static, as it is too large for a small stack. Nothing is allocated.
   It ticks every @step@, and one call runs at most 1 + @longestGap@ ticks, which bounds its time.
@notes@ */
#ifndef PREFIX_MONITOR_H
#define PREFIX_MONITOR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The values of a sample, in order, with their units. NAN means that there is no new value. */
enum {
@inputs@
  PREFIX_INPUTS
};

/* The scores of a tick: @outputs@. */
enum { PREFIX_OUTPUTS = @outputCount@ };

typedef enum {
  PREFIX_UNARMED, /* there is no plasma yet, or none any more */
  PREFIX_QUIET,   /* the plasma is being watched, and there is no alarm */
  PREFIX_ALARM,   /* the score has reached the threshold; it stays so until the reset */
  PREFIX_FAULT    /* the plasma cannot be judged: a signal that arms it is lost, or time jumped or went backwards */
} prefix_status;

/* Hears of every tick, also when one sample catches up several. */
typedef void prefix_listener(void *context, double time, const float *scores, prefix_status status);

/* Its members are private. */
typedef struct {
  prefix_listener *listener;
  void *context;
  prefix_status status;
  int faulted;
  float scores[PREFIX_OUTPUTS];
  struct {
    int started, current_seen, any_seen, plasma_seen, plasma_ended, was_armed;
    int64_t next_tick;
    double origin, last_time, held_until[PREFIX_INPUTS];
    float held[PREFIX_INPUTS];
  } clock;
  struct {
    int newest, positions[@windowCount@];
    float history[@depth@][@signalCount@], peaks[@signalCount@];
    double blocks[@blockRows@][3 * @signalCount@], sums[@windowCount@][3 * @signalCount@];
    double means[@windowCount@][@signalCount@], spreads[@windowCount@][@signalCount@];
    struct prefix_bursts { double baseline, noise, last, rate, size, age; int bursting; } bursts[@watchCount@];
  } past;
  float features[@featureCount@];
  struct {
    int64_t ticks;
@modelState@
  } model;
} prefix_state;

void prefix_init(prefix_state *state);

/* Forgets the shot and its alarm, ready for the next one. */
void prefix_reset(prefix_state *state);

/* Takes a sample. The time is in seconds, and never less than in the call before. */
prefix_status prefix_step(prefix_state *state, double time, const float sample[PREFIX_INPUTS]);

/* Those of the latest tick. */
const float *prefix_scores(const prefix_state *state);

void prefix_listen(prefix_state *state, prefix_listener *listener, void *context);

#ifdef __cplusplus
}
#endif

#endif
