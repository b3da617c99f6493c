package org.tokawatch.train.net;

import org.tokawatch.base.BadInputException;

/**
 * How a network is trained.
 *
 * @param members networks whose risks are averaged; each is validated on other shots
 * @param updates the most updates of the weights
 * @param batch sequences in each update; 0 for 16, or 256 where each is a window that teaches one
 *     tick
 * @param clip the largest norm of a gradient
 * @param patience training stops after this many checks without a better loss on the validation
 *     shots
 * @param focus the exponent of the focal loss; 0 for plain cross-entropy
 * @param balance positive ticks count for more by their rarity to this power
 * @param jitter the spread of a random shift of each scaled feature in training
 */
public record Schedule(
    int members,
    int updates,
    int batch,
    double learningRate,
    double weightDecay,
    double clip,
    int patience,
    double focus,
    double balance,
    double jitter) {
  public Schedule {
    BadInputException.requireRange("members", members, 1, 64);
    BadInputException.requireRange("updates", updates, 1, 1e7);
    BadInputException.requireRange("batch", batch, 0, 4096);
    BadInputException.requireRange("learning_rate", learningRate, 1e-6, 1);
    BadInputException.requireRange("weight_decay", weightDecay, 0, 1);
    BadInputException.requireRange("clip", clip, 1e-6, 1e9);
    BadInputException.requireRange("patience", patience, 1, 1e6);
    BadInputException.requireRange("focus", focus, 0, 10);
    BadInputException.requireRange("balance", balance, 0, 1);
    BadInputException.requireRange("jitter", jitter, 0, 10);
  }

  public static Schedule defaults() {
    return new Schedule(3, 600, 0, 0.004, 0.05, 1, 6, 0, 0.5, 0.2);
  }

  /** Plain cross-entropy and Adam on the data as it is, which is how the papers train. */
  public static Schedule plain(int updates, int batch, double learningRate) {
    return new Schedule(1, updates, batch, learningRate, 0, 1e9, 20, 0, 0, 0);
  }
}
