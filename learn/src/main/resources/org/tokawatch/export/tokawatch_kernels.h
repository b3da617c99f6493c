/* The arithmetic of Tokawatch's models. Matrices are [input][output], so every inner loop vectorises. */
#ifndef TOKAWATCH_KERNELS_H
#define TOKAWATCH_KERNELS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Missing values are NaN, so compile this without -ffast-math and -ffinite-math-only."
#endif

#define TW_TILE 64
#define TW_LOG2_E 1.442695f

/* Two to a power, by the polynomial that training used. */
static inline float tw_exp2(float exponent) {
  const float rounder = 12583039.0f; /* adding it leaves 127 + the nearest whole number in the low bits */
  const float bounded = exponent > 30 ? 30 : exponent;
  const float rounded = bounded + rounder;
  const float x = bounded - (rounded - rounder);
  const float series = ((((0.0013276472f * x + 0.009675541f) * x + 0.055507135f) * x + 0.2402212f) * x + 0.69314694f) * x + 1;
  uint32_t bits;
  float power;
  memcpy(&bits, &rounded, sizeof bits);
  bits = (bits << 23) & (exponent < -40 ? 0 : UINT32_MAX);
  memcpy(&power, &bits, sizeof power);
  return exponent < -40 ? 0 : series * power;
}

static inline float tw_gate(float x) { return 1 / (1 + tw_exp2(-TW_LOG2_E * x)); }

static inline float tw_logistic(double log_odds) { return (float)(1 / (1 + exp(log_odds < -700 ? 700 : -log_odds))); }

static inline double tw_power(double base, double exponent) { return exponent == 2 ? base * base : base > 0 ? pow(base, exponent) : NAN; }

static inline double tw_log(double x) { return x > 0 ? log(x) : NAN; }

static inline double tw_clamp(double value, double low, double high) { return value < low ? low : value > high ? high : value; }

/* A risk that rises with a value, and is 0.5 at zero. */
static inline float tw_squash(float value) { return isnan(value) ? 0 : (float)(0.5 + 0.5 * value / (4 + fabs((double)value))); }

static inline void tw_present(const float *in, float *out, int count) {
  for (int i = 0; i < count; i++) out[i] = isnan(in[i]) ? 0 : in[i];
}

static inline void tw_add_scaled(float factor, const float *restrict in, float *restrict out, int count) {
  for (int i = 0; i < count; i++) out[i] += factor * in[i];
}

static inline void tw_sum_to_one(float *values, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++) sum += values[i];
  for (int i = 0; i < count; i++) values[i] /= sum;
}

static inline int tw_largest(const float *values, int count) {
  int best = 0;
  for (int i = 1; i < count; i++) best = values[i] > values[best] ? i : best;
  return best;
}

/* No value counts for less than exp(-depth) of the largest. */
static inline void tw_softmax(float *values, int count, float depth) {
  const float largest = values[tw_largest(values, count)];
  for (int i = 0; i < count; i++) values[i] = tw_exp2(TW_LOG2_E * (values[i] - largest < -depth ? -depth : values[i] - largest));
  tw_sum_to_one(values, count);
}

static inline void tw_gather(const float *in, const int32_t *places, int count, float *out) {
  for (int i = 0; i < count; i++) out[i] = in[places[i]];
}

/* Adds a share of a member's log-odds or, for several classes, of the logarithms of its probabilities. */
static inline void tw_vote(double share, const float *part, int count, double softening, float *out) {
  for (int i = 0; i < count; i++) out[i] += (float)(share * log((part[i] + softening) / (count == 1 ? 1 - part[i] + softening : 1)));
}

/* The sum of the trees' outputs. A split is twice the feature, plus 1 if a missing value goes right; -1 at a
   leaf. A child comes after its parent, so each walk ends. Many are walked at once and without branches, to hide the loads. */
static inline double tw_trees(const float *x, int trees, const int32_t *roots, const int32_t *splits, const float *values, const int32_t *children) {
  enum { BATCH = 256 };
  double sum = 0;
  for (int first = 0; first < trees; first += BATCH) {
    int walking = trees - first < BATCH ? trees - first : BATCH, ended = 0;
    int32_t nodes[BATCH], leaves[BATCH];
    memcpy(nodes, roots + first, (size_t)walking * sizeof nodes[0]);
    while (walking > 0) {
      const int count = walking;
      walking = 0;
      for (int tree = 0; tree < count; tree++) {
        const int32_t node = nodes[tree], split = splits[node], inner = split >= 0;
        const float value = x[(split & -inner) >> 1];
        nodes[walking] = children[node] + ((value > values[node]) | (split & (value != value)));
        leaves[ended] = node;
        walking += inner;
        ended += !inner;
      }
    }
    for (int tree = 0; tree < ended; tree++) sum += values[leaves[tree]];
  }
  return sum;
}

/* An RBF machine's decision value, less its bias. A tile holds a row of coefficients, a row of -scale |v|^2
   and a row of 2 scale v for each feature, where the kernel is 2^(-scale |x - v|^2). */
static inline double tw_rbf(const float *x, int width, float scale, const float *tiles, int count) {
  float sums[TW_TILE] = {0}, square = 0;
  double sum = 0;
  for (int i = 0; i < width; i++) square += x[i] * x[i];
  for (int tile = 0; tile < count; tile++, tiles += (width + 2) * TW_TILE) {
    float exponents[TW_TILE];
    for (int v = 0; v < TW_TILE; v++) exponents[v] = tiles[TW_TILE + v] - scale * square;
    for (int i = 0; i < width; i++) tw_add_scaled(x[i], tiles + (i + 2) * TW_TILE, exponents, TW_TILE);
    for (int v = 0; v < TW_TILE; v++) sums[v] += tiles[v] * tw_exp2(exponents[v]);
  }
  for (int v = 0; v < TW_TILE; v++) sum += sums[v];
  return sum;
}

/* Moves rows on by one, the oldest first, and puts a new one at the end. */
static inline void tw_push(float *rows, int count, int width, const float *newest) {
  memmove(rows, rows + width, (size_t)(count - 1) * (size_t)width * sizeof(float));
  memcpy(rows + (count - 1) * width, newest, (size_t)width * sizeof(float));
}

static inline void tw_multiply_add(const float *in, int inputs, const float *matrix, float *out, int outputs) {
  for (int i = 0; i < inputs; i++) tw_add_scaled(in[i], matrix + i * outputs, out, outputs);
}

/* The bias follows the matrix. */
static inline void tw_dense(const float *in, int steps, int inputs, const float *weights, int relu, float *out, int outputs) {
  for (int step = 0; step < steps; step++, in += inputs, out += outputs) {
    memcpy(out, weights + inputs * outputs, (size_t)outputs * sizeof(float));
    tw_multiply_add(in, inputs, weights, out, outputs);
    for (int i = 0; i < (relu ? outputs : 0); i++) out[i] = out[i] > 0 ? out[i] : 0;
  }
}

/* For each step, lays side by side the rows that a convolution reads, from `first` rows on. Beyond the ends are zeros. */
static inline void tw_taps(const float *in, int rows, int width, int first, int kernel, int dilation, float *out, int steps) {
  for (int step = 0; step < steps; step++) {
    for (int tap = 0; tap < kernel; tap++, out += width) {
      const int row = step + first + tap * dilation;
      for (int i = 0; i < width; i++) out[i] = row >= 0 && row < rows ? in[row * width + i] : 0;
    }
  }
}

/* One direction of an LSTM. The gates come holding the input's part; the memory is the state, then the cells. */
static inline void tw_lstm(float *gates, int steps, int width, const float *matrix, int reversed, float *memory, float *out, int stride) {
  for (int n = 0; n < steps; n++) {
    const int step = reversed ? steps - 1 - n : n;
    float *restrict gate = gates + step * 4 * width;
    float *restrict cells = memory + width;
    tw_multiply_add(memory, width, matrix, gate, 4 * width);
    for (int i = 2 * width; i < 3 * width; i++) gate[i] *= 2; /* tanh x is 2 logistic(2x) - 1 */
    for (int i = 0; i < 4 * width; i++) gate[i] = tw_gate(gate[i]);
    for (int i = 0; i < width; i++) cells[i] = gate[width + i] * cells[i] + gate[i] * (2 * gate[2 * width + i] - 1);
    for (int i = 0; i < width; i++) gate[i] = gate[3 * width + i] * (2 * tw_gate(2 * cells[i]) - 1);
    memcpy(memory, gate, (size_t)width * sizeof(float));
    memcpy(out + step * stride, gate, (size_t)width * sizeof(float));
  }
}

/* Layer normalisation. The bias follows the gain. */
static inline void tw_norm(const float *in, int steps, int width, const float *weights, float *out) {
  for (int step = 0; step < steps; step++, in += width, out += width) {
    float mean = 0, variance = 0, scale;
    for (int i = 0; i < width; i++) mean += in[i] / (float)width;
    for (int i = 0; i < width; i++) variance += (in[i] - mean) * (in[i] - mean) / (float)width;
    scale = 1 / sqrtf(variance + 1e-5f);
    for (int i = 0; i < width; i++) out[i] = (in[i] - mean) * scale * weights[i] + weights[width + i];
  }
}

/* Attention of one step's query, key and value over a ring of the last steps. Keys are [channel][slot], values [slot][channel]. */
static inline void tw_attend(const float *in, int width, int heads, int window, int64_t tick, float *keys, float *values, float *shares, float *out) {
  const int size = width / heads, newest = (int)(tick % window), filled = tick < window ? (int)tick + 1 : window;
  for (int i = 0; i < width; i++) keys[i * window + newest] = in[width + i] / sqrtf((float)size);
  memcpy(values + newest * width, in + 2 * width, (size_t)width * sizeof(float));
  memset(out, 0, (size_t)width * sizeof(float));
  for (int head = 0; head < heads; head++) {
    const float slope = powf(2, -8.0f * (float)(head + 1) / (float)heads);
    for (int slot = 0; slot < filled; slot++) shares[slot] = -slope * (float)(newest - slot + (slot > newest ? window : 0));
    for (int i = head * size; i < (head + 1) * size; i++) tw_add_scaled(in[i], keys + i * window, shares, filled);
    tw_softmax(shares, filled, 99);
    for (int slot = 0; slot < filled; slot++) tw_add_scaled(shares[slot], values + slot * width + head * size, out + head * size, size);
  }
}

/* The mean of the steps, weighted by the softmax of their scores. */
static inline void tw_pool(const float *in, float *scores, int steps, int width, float *out) {
  tw_softmax(scores, steps, 99);
  memset(out, 0, (size_t)width * sizeof(float));
  tw_multiply_add(scores, steps, in, out, width);
}

#endif
