package org.tokawatch.spark.bridge;

/** Starts the command line beside Spark, for {@code spark-submit} and the launcher alike. */
public final class Submit {
  private Submit() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    OwnClasses.named("org.tokawatch.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }
}
