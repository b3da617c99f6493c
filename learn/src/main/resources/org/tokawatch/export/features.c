/* ---- Features ---- */

enum statistic { @statistics@ };

/* A window is an index of `windows`, of `watches`, or of the start of its waves, by the statistic. */
static const struct feature { enum statistic statistic; int signal, ticks, window; float centre, spread; } features[] = {
@features@
};

/* The lengths of the rolling windows, and the signals whose bursts are followed. Each list ends with a zero. */
static const int windows[] = {@windows@};
static const struct { int signal, ticks; } watches[] = {@watches@};

enum { SIGNALS = @signalCount@, DEPTH = @depth@, FEATURES = @featureCount@ };

static const float *ago(const prefix_state *state, int ticks) { return state->past.history[(state->past.newest - ticks + DEPTH) % DEPTH]; }

static void forget_past(prefix_state *state) {
  memset(&state->past, 0, sizeof state->past);
  for (int tick = 0; tick < DEPTH; tick++) {
    for (int signal = 0; signal < SIGNALS; signal++) state->past.history[tick][signal] = NAN;
  }
  for (int i = 0; watches[i].ticks > 0; i++) state->past.bursts[i].baseline = state->past.bursts[i].last = state->past.bursts[i].age = NAN;
}

/* Nothing is subtracted, so nothing drifts. Time is cut into blocks as long as the window, which is then the end
   of the last block, whose suffix sums were taken when it closed, and the start of the present one. */
static void roll(prefix_state *state, int window, double (*block)[3 * SIGNALS], const float *now) {
  const int ticks = windows[window], position = ++state->past.positions[window];
  double *sums = state->past.sums[window], *terms = block[position - 1];
  const double *suffix = block[position];
  for (int s = 0; s < SIGNALS; s++) {
    const double value = isnan(now[s]) ? 0 : now[s];
    const double count = (sums[s] += terms[s] = !isnan(now[s])) + suffix[s], share = 1 / count;
    const double mean = ((sums[SIGNALS + s] += terms[SIGNALS + s] = value) + suffix[SIGNALS + s]) * share;
    const double square = ((sums[2 * SIGNALS + s] += terms[2 * SIGNALS + s] = value * value) + suffix[2 * SIGNALS + s]) * share;
    const double variance = square - mean * mean;
    state->past.means[window][s] = mean;
    state->past.spreads[window][s] = count < 2 ? NAN : variance > 1e-14 * square ? sqrt(variance) : 0;
  }
  if (position < ticks) return;
  for (int tick = ticks - 2; tick > 0; tick--) {
    for (int i = 0; i < 3 * SIGNALS; i++) block[tick][i] += block[tick + 1][i];
  }
  memset(sums, 0, sizeof state->past.sums[0]);
  state->past.positions[window] = 0;
}

/* Follows bursts, such as ELMs, in the logarithm of a light signal. */
static void watch(struct prefix_bursts *b, int ticks, float value) {
  const double forgetting = 1.0 / ticks;
  double rise;
  int above;
  b->age++;
  b->rate *= 1 - forgetting;
  if (isnan(value)) return;
  if (isnan(b->baseline)) b->baseline = b->last = value;
  rise = value - b->baseline;
  above = rise > fmax(0.3, 4 * b->noise) * (b->bursting ? 0.5 : 1);
  if (above && !b->bursting) {
    b->rate++;
    b->age = b->size = 0;
  }
  b->bursting = above;
  b->size = above ? fmax(b->size, rise) : b->size;
  b->noise += above ? 0 : (fabs(value - b->last) - b->noise) / 16;
  b->baseline += rise * fmin(1, forgetting * (above ? 1 : 8));
  b->last = value;
}

static void advance(prefix_state *state, const float *inputs) {
  float *x = state->past.history[state->past.newest = (state->past.newest + 1) % DEPTH];
  memcpy(x, inputs, PREFIX_INPUTS * sizeof(float));
@derived@
  for (int s = 0; s < SIGNALS; s++) {
    x[s] = isfinite(x[s]) ? x[s] : NAN;
    state->past.peaks[s] = fabsf(x[s]) > state->past.peaks[s] ? fabsf(x[s]) : state->past.peaks[s];
  }
  for (int i = 0, row = 0; windows[i] > 0; row += windows[i++] + 1) roll(state, i, state->past.blocks + row, x);
  for (int i = 0; watches[i].ticks > 0; i++) watch(&state->past.bursts[i], watches[i].ticks, x[watches[i].signal]);
}

/* The standard deviation of the window's amplitude spectrum, without the DC term. */
static float spectral_spread(const prefix_state *state, const struct feature *f) {
  const int count = f->ticks / 2;
  float transform[512];
  double sum = 0, squares = 0;
  memset(transform, 0, 2 * (size_t)count * sizeof(float));
  for (int tick = 1; tick < f->ticks; tick++) {
    tw_add_scaled(ago(state, tick)[f->signal] - ago(state, 0)[f->signal], waves + f->window + tick * 2 * count, transform, 2 * count);
  }
  for (int i = 0; i < count; i++) {
    const double power = (double)transform[i] * transform[i] + (double)transform[count + i] * transform[count + i];
    sum += sqrt(power);
    squares += power;
  }
  return (float)sqrt(tw_clamp(squares / count - sum / count * (sum / count), 0, INFINITY));
}

static float furthest(const prefix_state *state, const struct feature *f, float direction) {
  const float now = ago(state, 0)[f->signal];
  float result = isnan(now) ? NAN : 0;
  for (int tick = 1; tick < f->ticks; tick++) {
    const float distance = direction * (ago(state, tick)[f->signal] - now);
    result = distance > result ? distance : result;
  }
  return result;
}

static float measure(const prefix_state *state, const struct feature *f) {
  const float now = ago(state, 0)[f->signal];
  const struct prefix_bursts *b = state->past.bursts;
  switch (f->statistic) {
    case VALUE: return now;
    case MISSING: return isnan(now) ? 1 : 0;
    case LAG: return ago(state, f->ticks)[f->signal];
    case DIFFERENCE: return now - ago(state, f->ticks)[f->signal];
    case MEAN: return (float)state->past.means[f->window][f->signal];
    case DEVIATION: return now - (float)state->past.means[f->window][f->signal];
    case SPREAD: return (float)state->past.spreads[f->window][f->signal];
    case SPECTRAL_SPREAD: return spectral_spread(state, f);
    case SHARE_OF_PEAK: return fabsf(now) / state->past.peaks[f->signal];
    case ABOVE_LOWEST: return furthest(state, f, -1);
    case BELOW_HIGHEST: return furthest(state, f, 1);
    case BURST_RATE: return (float)b[f->window].rate;
    case BURST_SIZE: return (float)b[f->window].size;
    case BURST_AGE: return (float)(b[f->window].age / (b[f->window].age + 0.125 * f->ticks));
    case ABOVE_BASELINE: return (float)(b[f->window].last - b[f->window].baseline);
  }
  return NAN;
}

/* Each feature is centred and scaled, and its tails are bent so that an outlier stays finite. */
static const float *scaled_features(prefix_state *state) {
  const float knee = @knee@;
  for (int i = 0; i < FEATURES; i++) {
    const float value = (measure(state, &features[i]) - features[i].centre) / features[i].spread;
    state->features[i] = isnan(value) ? @missing@ : fabsf(value) > knee ? copysignf(knee * (2 - knee / fabsf(value)), value) : value;
  }
  return state->features;
}
