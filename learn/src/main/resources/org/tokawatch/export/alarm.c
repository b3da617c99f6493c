/* ---- The alarm ---- */

static void stand_by(prefix_state *state) { state->scores[0] = NAN; }

/* The score is the highest threshold at which the smoothed risk has been held for long enough. */
static void judge(prefix_state *state) {
  enum { HOLD = @hold@ };
  const double memory = @memory@;
  float risk, level, *levels = state->model.levels;
  run_model(state, scaled_features(state), &risk);
  state->model.smoothed = memory * state->model.smoothed + (1 - memory) * risk;
  level = (float)state->model.smoothed;
  for (int k = HOLD - 1; k >= 0; k--) levels[k] = fmaxf(k == 0 ? level : fminf(levels[k - 1], level), fminf(levels[k], level * @resetFactor@));
  state->scores[0] = isnan(level) ? NAN : levels[HOLD - 1];
  if (state->scores[0] >= @threshold@) state->status = PREFIX_ALARM;
}
