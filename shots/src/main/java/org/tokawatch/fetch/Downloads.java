package org.tokawatch.fetch;

import java.io.IOException;
import java.net.ConnectException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.tokawatch.base.BadInputException;
import tools.jackson.core.JacksonException;

/** Gets files from under one address, and tries again when that fails. It follows no redirect. */
final class Downloads implements AutoCloseable {
  private static final int ATTEMPTS = 5;
  private static final long LARGEST = 1 << 28;
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  /** Something that may work another time. */
  @FunctionalInterface
  interface Attempt<T> {
    T run() throws IOException;
  }

  private final URI base;
  private final Duration pause;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(ProxySelector.getDefault())
          .connectTimeout(Duration.ofSeconds(15))
          .build();

  Downloads(URI base, Duration pause) {
    this.base = base;
    this.pause = pause;
  }

  /** Empty if there is no such file. A reply that cannot be parsed counts as cut off. */
  <T> Optional<T> get(String name, Function<byte[], T> parse) {
    return retrying(
        name,
        () -> {
          try {
            HttpResponse<byte[]> reply =
                client
                    .sendAsync(
                        HttpRequest.newBuilder(base.resolve(name)).build(),
                        HttpResponse.BodyHandlers.limiting(
                            HttpResponse.BodyHandlers.ofByteArray(), LARGEST))
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
            // A store that may not be listed answers 403 for a file that it lacks.
            boolean absent = reply.statusCode() == 404 || reply.statusCode() == 403;
            if (reply.statusCode() != 200 && !absent) {
              throw new IOException("the server answered " + reply.statusCode());
            }
            return absent ? Optional.empty() : Optional.of(parse.apply(reply.body()));
          } catch (CompletionException | JacksonException e) {
            throw new IOException(
                e.getCause() instanceof ConnectException
                    ? "there is no connection"
                    : "the reply was cut off or is not Zarr",
                e);
          }
        });
  }

  <T> T retrying(String name, Attempt<T> attempt) {
    for (int failures = 0; ; failures++) {
      try {
        return attempt.run();
      } catch (IOException e) {
        if (failures + 1 == ATTEMPTS) {
          throw new BadInputException(
              "%s could not be fetched in %d attempts: %s. Check the network, then run the same command again; it resumes."
                  .formatted(base.resolve(name), ATTEMPTS, e.getMessage()),
              e);
        }
        LockSupport.parkNanos(pause.toNanos() << failures);
      }
    }
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
