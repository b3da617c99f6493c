/* ---- The states ---- */

/* With nothing to go by, each state has its share of the training shots. */
static void stand_by(prefix_state *state) {
  memset(&state->model, 0, sizeof state->model);
  memcpy(state->scores, priors, sizeof priors);
  memcpy(state->model.expected, priors, sizeof priors);
}

/* The forward pass of a hidden Markov model. */
static void judge(prefix_state *state) {
  run_model(state, scaled_features(state), state->scores);
  for (int i = 0; i < PREFIX_OUTPUTS; i++) state->scores[i] *= evidence[i] * state->model.expected[i];
  tw_sum_to_one(state->scores, PREFIX_OUTPUTS);
  memset(state->model.expected, 0, sizeof priors);
  tw_multiply_add(state->scores, PREFIX_OUTPUTS, transitions, state->model.expected, PREFIX_OUTPUTS);
}
