package org.tokawatch.spark;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.ScratchFile;
import org.tokawatch.work.Job;

/** A job on a worker. It runs the items of a task, and stops at the first that fails. */
public final class RemoteJob implements UnaryOperator<byte[]> {
  /** What the worker has to say of an item, in place of its result. */
  record Failure(boolean badInput, String message) {
    RuntimeException toException() {
      return badInput
          ? new BadInputException(message)
          : new IllegalStateException("on a Spark worker: " + message);
    }
  }

  private final byte[] packed;
  private @Nullable Job<Object, Object> job;

  public RemoteJob(byte[] packed) {
    this.packed = packed;
  }

  private synchronized Job<Object, Object> job() {
    if (job == null) {
      job = Wire.unpack(packed);
    }
    return job;
  }

  /** Failures are results, as Spark would try them again elsewhere and they would only recur. */
  @Override
  public byte[] apply(byte[] items) {
    List<Object> results = new ArrayList<>();
    try {
      for (Object item : Wire.<List<Object>>unpack(items)) {
        results.add(job().run(item));
      }
      return Wire.pack(results);
    } catch (BadInputException e) {
      results.add(new Failure(true, String.valueOf(e.getMessage())));
    } catch (ScratchFile.Failure e) {
      results.add(new Failure(true, "On a Spark worker: " + e.getMessage()));
    } catch (OutOfMemoryError _) {
      results.add(
          new Failure(
              true,
              "A Spark worker has not enough memory. Allow it more in TOKAWATCH_OPTS, as in -Dspark.executor.memory=16g on a cluster or -Xmx16g for local[N]; or have it run fewer tasks at once, with -Dspark.task.cpus=2."));
    } catch (RuntimeException e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      // A fault of ours may lie in the results themselves.
      return Wire.pack(List.of(new Failure(false, trace.toString())));
    }
    return Wire.pack(results);
  }
}
