package org.tokawatch.feature;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;
import org.tokawatch.kernel.Lanes;

/** The spread of a short window's amplitude spectrum, by a transform that allocates nothing. */
final class Spectrum {
  private final int ticks;
  private final int frequencies;
  private final float[] waves; // [tick][cosines, then sines]
  private final float[] window;
  private final float[] transform;

  Spectrum(int ticks) {
    this.ticks = ticks;
    frequencies = ticks / 2;
    window = new float[ticks];
    transform = new float[Lanes.roundUp(2 * frequencies, Lanes.WIDTH)];
    waves = new float[ticks * transform.length];
    for (int tick = 0; tick < ticks; tick++) {
      for (int f = 0; f < frequencies; f++) {
        double angle = 2 * Math.PI * (f + 1) * tick / ticks;
        waves[tick * transform.length + f] = (float) StrictMath.cos(angle);
        waves[tick * transform.length + frequencies + f] = (float) StrictMath.sin(angle);
      }
    }
  }

  /** The standard deviation of the amplitudes from the first frequency up to Nyquist's. */
  float spread(History history, int signal) {
    float now = history.ago(0)[signal];
    for (int tick = 0; tick < ticks; tick++) {
      window[tick] = history.ago(tick)[signal] - now; // the offset is DC, and would cost precision
    }
    for (int first = 0; first < transform.length; first += Lanes.WIDTH) {
      FloatVector sum = broadcast(FLOATS, 0f);
      for (int tick = 1; tick < ticks; tick++) {
        sum =
            fromArray(FLOATS, waves, tick * transform.length + first)
                .fma(broadcast(FLOATS, window[tick]), sum);
      }
      sum.intoArray(transform, first);
    }
    double sum = 0;
    double squares = 0;
    for (int f = 0; f < frequencies; f++) {
      double real = transform[f];
      double imaginary = transform[frequencies + f];
      double power = real * real + imaginary * imaginary;
      sum += Math.sqrt(power);
      squares += power;
    }
    double mean = sum / frequencies;
    return (float) Math.sqrt(Math.max(0, squares / frequencies - mean * mean));
  }
}
