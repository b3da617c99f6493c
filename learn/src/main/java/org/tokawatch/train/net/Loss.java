package org.tokawatch.train.net;

import org.tokawatch.kernel.Lanes;

/**
 * Cross-entropy: binary for one output, and over a softmax for more.
 *
 * @param focus above 0 it is the focal loss (Lin et al., 2017), which discounts easy examples
 */
record Loss(double focus) {
  /** The loss of one row of log-odds, whose gradient, times the weight, goes to the same place. */
  double of(float[] outputs, int at, int classes, int label, double weight, float[] gradient) {
    // One output is the second of two classes, against a first that is fixed at zero.
    double largest = classes == 1 ? 0 : outputs[at];
    for (int i = 0; i < classes; i++) {
      largest = Math.max(largest, outputs[at + i]);
    }
    double sum = classes == 1 ? Lanes.exp(-largest) : 0;
    for (int i = 0; i < classes; i++) {
      gradient[at + i] = (float) Lanes.exp(Math.max(-30, outputs[at + i] - largest));
      sum += gradient[at + i];
    }
    int right = classes == 1 ? label - 1 : label;
    double surprise = largest + StrictMath.log(sum) - (right < 0 ? 0 : outputs[at + right]);
    double discount = 1;
    double slope = 1;
    if (focus > 0) {
      double probability = Lanes.exp(-surprise);
      double doubt = Math.max(1e-7, 1 - probability);
      discount = StrictMath.pow(doubt, focus);
      slope = discount * (1 + focus * probability * surprise / doubt);
    }
    for (int i = 0; i < classes; i++) {
      gradient[at + i] = (float) (weight * slope * (gradient[at + i] / sum - (i == right ? 1 : 0)));
    }
    return weight * discount * surprise;
  }
}
