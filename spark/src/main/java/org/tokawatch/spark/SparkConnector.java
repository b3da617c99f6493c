package org.tokawatch.spark;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.tokawatch.base.BadInputException;
import org.tokawatch.spark.bridge.OwnClasses;
import org.tokawatch.work.Spreader;

/** Starts Spark's driver. Settings from {@code spark-submit} or {@code -Dspark.…} win over ours. */
public final class SparkConnector implements Spreader.Connector {
  private static final String STANDALONE = "spark://";
  private static final int CONNECT_MILLIS = 5000;
  private static final String FORMS =
      "Give spark://HOST:PORT, as the master's log shows it, or local[N] for N threads.";

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "spark.app.name", "tokawatch",
          "spark.ui.enabled", "false",
          "spark.ui.showConsoleProgress", "false",
          "spark.log.level", "OFF",
          "spark.executor.memory", "4g",
          // Java can name only ASCII files in the plain C locale.
          "spark.executorEnv.LC_ALL", "C.UTF-8",
          // Large results come in waves that are sized for the driver.
          "spark.driver.maxResultSize", "0");

  @Override
  public Spreader connect(String master) {
    SparkConf settings = new SparkConf().setMaster(master);
    DEFAULTS.forEach(settings::setIfMissing);
    if (master.startsWith("local")
        || (master.startsWith(STANDALONE) && reach(master).getAddress().isLoopbackAddress())) {
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
    }
    if (!settings.contains("spark.submit.deployMode") && !master.startsWith("local")) {
      // spark-submit does this itself.
      settings.set("spark.jars", OwnClasses.jar().toUri().toString());
    }
    try {
      long patience = settings.getTimeAsSeconds(SparkSpreader.PATIENCE, "60s");
      return new SparkSpreader(new JavaSparkContext(settings), patience);
    } catch (Exception e) { // Scala throws checked exceptions undeclared
      String problem = SparkSpreader.gist(e);
      throw new BadInputException(
          "Spark cannot start with the master '%s': %s. %s"
              .formatted(master, problem, remedy(problem)),
          e);
    }
  }

  private static String remedy(String problem) {
    if (problem.contains("INVALID_DRIVER_MEMORY")) {
      return "Allow Java a larger heap, as in TOKAWATCH_OPTS=-Xmx2g.";
    }
    return problem.contains("spark.") || problem.contains("INVALID_EXECUTOR_MEMORY")
        ? "Check Spark's settings in TOKAWATCH_OPTS: see docs/spark.md."
        : FORMS;
  }

  /** The first of the listed masters that answers. Spark itself would try for a minute. */
  private static InetSocketAddress reach(String master) {
    for (String listed : master.substring(STANDALONE.length()).split(",", -1)) {
      try (Socket socket = new Socket()) {
        URI uri = URI.create(STANDALONE + listed);
        InetSocketAddress address = new InetSocketAddress(uri.getHost(), uri.getPort());
        socket.connect(address, CONNECT_MILLIS);
        return address;
      } catch (IllegalArgumentException e) {
        throw new BadInputException("'" + master + "' is not a Spark master. " + FORMS, e);
      } catch (IOException _) {
        // The next may be standing by.
      }
    }
    throw new BadInputException(
        "Nothing answers at "
            + master
            + ". Check the host and the port, and that the Spark master is running.");
  }
}
