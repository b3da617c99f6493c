package org.tokawatch.train.net;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.tokawatch.kernel.Lanes.FLOATS;

import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.net.Normalise;

/** The backward pass of layer normalisation. */
final class NormaliseGradient implements Backward.Step {
  private final Normalise layer;
  private final float[] out;
  private final float[] in;
  private final int width;
  private final float[] normal;
  private final float[] gained;

  NormaliseGradient(Normalise layer, float[] out, float[] in) {
    this.layer = layer;
    this.out = out;
    this.in = in;
    width = layer.in().stride();
    normal = new float[width];
    gained = new float[width];
  }

  @Override
  public void run(Backward.Pass pass) {
    for (int row = 0; row < layer.in().rows(pass.steps()); row++) {
      prepare(row, pass.weights());
      Floats.addProducts(
          out, row * width, normal, 0, pass.gradient(), layer.gain().offset(), width);
      Floats.addScaled(1, out, row * width, pass.gradient(), layer.bias().offset(), width);
      finish(
          row,
          Floats.sum(gained, 0, width) / width,
          Floats.dot(gained, 0, normal, 0, width) / width);
    }
  }

  private void prepare(int row, float[] weights) {
    for (int i = 0; i < width; i += Lanes.WIDTH) {
      fromArray(FLOATS, layer.in().values(), row * width + i)
          .sub(broadcast(FLOATS, layer.means()[row]))
          .mul(broadcast(FLOATS, layer.scales()[row]))
          .intoArray(normal, i);
      fromArray(FLOATS, out, row * width + i)
          .mul(fromArray(FLOATS, weights, layer.gain().offset() + i))
          .intoArray(gained, i);
    }
  }

  /** Takes away the parts of the gradient that would change the row's mean or spread. */
  private void finish(int row, float mean, float slope) {
    for (int i = 0; i < width; i += Lanes.WIDTH) {
      fromArray(FLOATS, gained, i)
          .sub(fromArray(FLOATS, normal, i).fma(broadcast(FLOATS, slope), broadcast(FLOATS, mean)))
          .fma(broadcast(FLOATS, layer.scales()[row]), fromArray(FLOATS, in, row * width + i))
          .intoArray(in, row * width + i);
    }
  }
}
