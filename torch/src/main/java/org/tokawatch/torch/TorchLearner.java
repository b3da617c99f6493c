package org.tokawatch.torch;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Generator;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.train.net.AdamStep;
import org.tokawatch.train.net.Course;
import org.tokawatch.train.net.DenseBatch;
import org.tokawatch.train.net.Learner;
import org.tokawatch.train.net.Segment;

/**
 * A learner in libtorch. The weights and Adam's state stay on the device, and an update waits for
 * nothing, so the next batch is drawn while the GPU works.
 */
final class TorchLearner implements Learner {
  private final Course course;
  private final Tensors tensors;
  private final boolean pooled;
  private final SplittableRandom jitter;
  private final PointerScope lifetime = new PointerScope();
  private final TorchNetwork network;
  private final Generator random;
  private final Tensor weights;
  private final Tensor mean;
  private final Tensor gradientMeans;
  private final Tensor gradientSquares;
  private int updates;

  TorchLearner(Course course, boolean gpu) {
    try (lifetime) {
      this.course = course;
      tensors = new Tensors(gpu);
      pooled = course.layout().output().pooled();
      jitter = Seeds.random(course.seed(), 3);
      network = new TorchNetwork(course, tensors);
      random = tensors.random(course.seed());
      weights = tensors.upload(course.initialWeights());
      mean = weights.clone();
      gradientMeans = torch.zeros_like(weights);
      gradientSquares = torch.zeros_like(weights);
      lifetime.extend();
    }
  }

  @Override
  public void update(List<Segment> segments, double learningRate, float share) {
    DenseBatch batch = dense(segments, course.batch());
    batch.shift(course.batch() * course.inputs(), course.schedule().jitter(), jitter);
    AdamStep step = AdamStep.of(++updates, learningRate, course.schedule().weightDecay());
    float[] numbers = {step.kept(), step.rate(), step.epsilon(), share};
    scoped(() -> update(tensors.upload(batch.inputs(), batch.labels(), batch.weights(), numbers)));
  }

  /** From a batch that is followed by the update's four numbers. */
  private Tensor update(Tensor packed) {
    Tensor leaf = weights.detach().requires_grad_();
    loss(leaf, packed, course.batch(), random).backward();
    Tensor gradient = leaf.grad();
    gradient.div_(
        gradient.norm().div_(new Scalar(course.schedule().clip())).clamp_min_(new Scalar(1.0)));
    gradientMeans.lerp_(gradient, new Scalar(1 - AdamStep.FIRST));
    gradientSquares.lerp_(gradient.square_(), new Scalar(1 - AdamStep.SECOND));
    TensorVector numbers = packed.narrow(0, packed.numel() - 4, 4).unbind();
    Tensor move = gradientMeans.div(gradientSquares.sqrt().add_(numbers.get(2)));
    weights.mul_(numbers.get(0)).addcmul_(move, numbers.get(1), new Scalar(-1.0));
    return mean.lerp_(weights, numbers.get(3));
  }

  @Override
  public double loss(List<Segment> segments) {
    DenseBatch batch = dense(segments, segments.size());
    return AdamStep.finite(
        scoped(
            () -> {
              Tensor packed = tensors.upload(batch.inputs(), batch.labels(), batch.weights());
              return loss(mean, packed, segments.size(), null).item_double();
            }));
  }

  /** Cross-entropy, or the focal loss, of a batch whose arrays lie end to end. */
  private Tensor loss(Tensor used, Tensor packed, long sequences, @Nullable Generator dropout) {
    long values = course.steps() * sequences * course.inputs();
    long rows = pooled ? sequences : course.steps() * sequences;
    Tensor inputs = packed.narrow(0, 0, values).view(course.steps(), sequences, -1);
    Tensor labels = packed.narrow(0, values, rows).view(rows, 1);
    Tensor logOdds = network.forward(used, inputs, dropout).view(rows, -1);
    if (logOdds.size(1) == 1) {
      // One output is the second of two classes, against a first that is fixed at zero.
      logOdds = torch.constant_pad_nd(logOdds, 1, 0);
    }
    Tensor surprise = logOdds.log_softmax(1).gather(1, labels.to(torch.ScalarType.Long)).neg();
    if (course.schedule().focus() > 0) {
      Tensor doubt = surprise.neg().expm1().neg().clamp_min(new Scalar(1e-7));
      surprise = surprise.mul(doubt.pow(new Scalar(course.schedule().focus())));
    }
    return surprise.view(rows).dot(packed.narrow(0, values + rows, rows));
  }

  private DenseBatch dense(List<Segment> segments, int sequences) {
    return DenseBatch.of(segments, course.steps(), sequences, course.inputs(), pooled);
  }

  @Override
  public float[] meanWeights() {
    return scoped(() -> Tensors.download(mean));
  }

  @Override
  public void close() {
    lifetime.close();
  }

  /** Frees the tensors that the work made. */
  private static <T> T scoped(Supplier<T> work) {
    try (PointerScope _ = new PointerScope()) {
      return work.get();
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).contains("out of memory")) {
        throw new BadInputException(
            "The GPU has too little free memory. Lower batch, hidden or window with --set, or use fewer --threads.",
            e);
      }
      throw e;
    }
  }
}
