package org.tokawatch.net;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * A layer of a network. Each maps a sequence of vectors to another, unless it pools them into one.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "layer")
public sealed interface Layer {
  /** An affine map of each step, with or without a ReLU. */
  record Dense(int width, boolean relu) implements Layer {}

  /**
   * A 1-D convolution with a ReLU, over zeros beyond the ends.
   *
   * @param causal whether the kernel ends at the present step, and is not centred on it
   */
  record Convolution(int width, int kernel, int dilation, boolean causal) implements Layer {
    /** Which tap reads the present step. */
    public int present() {
      return causal ? kernel - 1 : kernel / 2;
    }
  }

  /** Long short-term memory. Bidirectional, it gives the forward states, then the backward ones. */
  record Lstm(int width, boolean bidirectional) implements Layer {}

  /** Layer normalisation, with a gain and a bias. */
  record Norm() implements Layer {}

  /**
   * Multi-head self-attention over the last {@code window} steps, the present one included.
   * Position enters only as a penalty in proportion to distance (ALiBi; Press et al., 2022), so a
   * step's output does not depend on where in the shot it is.
   */
  record Attention(int heads, int window) implements Layer {
    /** A head's penalty for each step of distance. */
    public float slope(int head) {
      return (float) StrictMath.pow(2, -8.0 * (head + 1) / heads);
    }
  }

  /** The mean of the steps, weighted by the softmax of a learned score. */
  record AttentionPool() implements Layer {}

  /** The last step alone. */
  record LastStep() implements Layer {}

  /** Zeroes this share of the values in training, and does nothing after it. */
  record Dropout(double rate) implements Layer {}

  /** Adds the output of some layers to their input. */
  record Residual(List<Layer> branch) implements Layer {}
}
