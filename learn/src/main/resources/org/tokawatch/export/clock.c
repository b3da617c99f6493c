/* ---- From samples to ticks ---- */

/* A value outside its range is no value. One is held for so many seconds, and is then missing. */
static const struct { int unsigned_, required; float lowest, highest; double hold; } inputs[PREFIX_INPUTS] = {
@inputRules@
};

/* Which inputs are the time and the current; -1 for none. */
static const int time_input = @timeInput@, current_input = @currentInput@;
static const double step = @stepSeconds@;

/* For a tick at which there is a plasma to judge. */
static prefix_status unless_lacking(prefix_state *state, int lacking) {
  state->clock.was_armed |= !lacking;
  return !lacking ? PREFIX_QUIET : state->clock.was_armed ? PREFIX_FAULT : PREFIX_UNARMED;
}

static prefix_status readiness(prefix_state *state, const float *values) {
  int blind = PREFIX_INPUTS > 1 || time_input < 0, lacking = 0, armed;
  for (int i = 0; i < PREFIX_INPUTS; i++) {
    blind &= i == time_input || isnan(values[i]);
    lacking |= inputs[i].required && isnan(values[i]);
  }
  if (current_input < 0) {
    state->clock.any_seen |= !blind;
    return blind && state->clock.any_seen ? PREFIX_FAULT : blind ? PREFIX_UNARMED : unless_lacking(state, lacking);
  }
  if (isnan(values[current_input < 0 ? 0 : current_input])) return state->clock.current_seen && !state->clock.plasma_ended ? PREFIX_FAULT : PREFIX_UNARMED;
  armed = values[current_input < 0 ? 0 : current_input] >= @floor@;
  state->clock.current_seen = 1;
  state->clock.plasma_seen |= armed;
  state->clock.plasma_ended = state->clock.plasma_seen && !armed;
  return armed ? unless_lacking(state, lacking) : PREFIX_UNARMED;
}

static void report(prefix_state *state, double time, prefix_status ready) {
  if (ready == PREFIX_QUIET) {
    judge(state);
    state->model.ticks++;
    ready = isnan(state->scores[0]) ? PREFIX_FAULT : ready;
  } else {
    stand_by(state);
  }
  state->faulted |= ready == PREFIX_FAULT;
  if (state->status != PREFIX_ALARM) state->status = ready;
  if (state->listener) state->listener(state->context, time, state->scores, state->status);
}

static double next_time(const prefix_state *state) { return state->clock.origin + (double)state->clock.next_tick @timesStep@; }

static void tick(prefix_state *state) {
  const double time = next_time(state);
  float values[PREFIX_INPUTS];
  state->clock.next_tick++;
  for (int i = 0; i < PREFIX_INPUTS; i++) values[i] = i == time_input ? (float)time : time <= state->clock.held_until[i] ? state->clock.held[i] : NAN;
  advance(state, values);
  report(state, time, readiness(state, values));
}

void prefix_init(prefix_state *state) {
  prefix_listen(state, 0, 0);
  prefix_reset(state);
}

void prefix_reset(prefix_state *state) {
  memset(&state->clock, 0, sizeof state->clock);
  memset(&state->model, 0, sizeof state->model);
  for (int i = 0; i < PREFIX_INPUTS; i++) state->clock.held_until[i] = -INFINITY;
  state->clock.last_time = -INFINITY;
  state->status = PREFIX_UNARMED;
  forget_past(state);
  stand_by(state);
}

prefix_status prefix_step(prefix_state *state, double time, const float sample[PREFIX_INPUTS]) {
  const double rounding = fmin(step / 4, 0x1p-22 * fabs(time) + 1e-4 * step); /* of times that were once floats */
  int64_t first_to_use_it;
  if (!(time >= state->clock.last_time && fabs(time) < 1e15 * step)) return state->status == PREFIX_ALARM ? PREFIX_ALARM : PREFIX_FAULT;
  state->faulted = 0;
  state->clock.last_time = time;
  if (!state->clock.started) state->clock.origin = @origin@;
  first_to_use_it = (int64_t)ceil((time - state->clock.origin - rounding) / step);
  if (state->clock.started && first_to_use_it - state->clock.next_tick > @longestGap@) {
    report(state, next_time(state), state->clock.plasma_ended ? PREFIX_UNARMED : PREFIX_FAULT);
    forget_past(state);
    state->clock.started = 0;
  }
  if (!state->clock.started) state->clock.next_tick = first_to_use_it;
  state->clock.started = 1;
  while (state->clock.next_tick < first_to_use_it) tick(state);
  for (int i = 0; i < PREFIX_INPUTS; i++) {
    const float value = inputs[i].unsigned_ ? fabsf(sample[i]) : sample[i];
    if (value >= inputs[i].lowest && value <= inputs[i].highest) {
      state->clock.held[i] = value;
      state->clock.held_until[i] = time + inputs[i].hold;
    }
  }
  if (state->clock.origin + (double)state->clock.next_tick * step <= time + rounding) tick(state);
  return state->faulted && state->status != PREFIX_ALARM ? PREFIX_FAULT : state->status;
}

const float *prefix_scores(const prefix_state *state) { return state->scores; }

void prefix_listen(prefix_state *state, prefix_listener *listener, void *context) {
  state->listener = listener;
  state->context = context;
}
