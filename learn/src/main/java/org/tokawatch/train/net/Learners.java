package org.tokawatch.train.net;

import java.util.ServiceLoader;
import java.util.function.Function;
import org.tokawatch.base.BadInputException;
import org.tokawatch.train.Device;
import org.tokawatch.work.Workers;

/** Starts learners on a device. */
public interface Learners {
  Learner start(Course course, Workers workers);

  /**
   * What the optional module gives to {@link ServiceLoader}. It refuses a device that is absent.
   */
  interface Provider extends Function<Device, Learners> {}

  /** Refuses a device that cannot be used here. */
  static Learners on(Device device) {
    if (device == Device.CPU) {
      return CpuLearner::new;
    }
    return ServiceLoader.load(Provider.class, Learners.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "The device %s needs the module tokawatch-torch. The archive leaves it out. Run ./tokawatch in a checkout of the sources, which fetches it, or put it on the class path as docs/gpu.md shows."
                        .formatted(device)))
        .apply(device);
  }
}
