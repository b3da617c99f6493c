package org.tokawatch.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Folders;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/**
 * Against a server on the loopback address that has FAIR-MAST's layout, and fails in the ways that
 * servers do.
 */
class MastStoreTest {
  private static final String ARRAY =
      """
      {"shape": [4], "data_type": "float32", "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [2]}},
       "chunk_key_encoding": {"name": "default", "configuration": {"separator": "/"}}, "fill_value": "NaN",
       "codecs": [{"name": "bytes", "configuration": {"endian": "little"}}, {"name": "zstd", "configuration": {"level": 0, "checksum": false}}],
       "attributes": {}, "dimension_names": ["time"], "zarr_format": 3, "node_type": "array"}""";

  @TempDir Path folder;
  private final Map<String, byte[]> files = new HashMap<>();
  private final Map<String, Deque<String>> mishaps = new ConcurrentHashMap<>();
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private volatile int absent = 404;
  private HttpServer server;
  private MastStore store;

  @BeforeEach
  void serve() throws IOException {
    List<String> arrays =
        List.of(
            "summary/time",
            "summary/ip",
            "equilibrium/time",
            "equilibrium/li",
            "summary/../../escape");
    files.put(
        "zarr.json",
        arrays.stream()
            .map(path -> "\"" + path + "\": " + ARRAY)
            .collect(Collectors.joining(",", "{\"consolidated_metadata\": {\"metadata\": {", "}}}"))
            .getBytes(StandardCharsets.UTF_8));
    for (String path : arrays) {
      for (int chunk = 0; chunk < 2; chunk++) {
        float scale = path.endsWith("time") ? 0.125f : 1;
        files.put(
            path + "/c/" + chunk,
            com.github.luben.zstd.Zstd.compress(
                ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putFloat(2 * chunk * scale)
                    .putFloat((2 * chunk + 1) * scale)
                    .array()));
      }
    }
    files.remove("equilibrium/li/c/1");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/shots/7.zarr/", this::answer);
    server.start();
    store =
        new MastStore(
            URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/shots"),
            Duration.ofMillis(1));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().substring("/shots/7.zarr/".length());
    asked.add(path);
    String mishap =
        Objects.requireNonNullElse(mishaps.getOrDefault(path, new ArrayDeque<>()).poll(), "");
    byte[] body = files.get(path);
    try (exchange) {
      if (body == null || mishap.equals("error")) {
        exchange.sendResponseHeaders(body == null ? absent : 503, -1);
      } else {
        exchange.sendResponseHeaders(200, mishap.equals("short") ? body.length / 2 : body.length);
        exchange.getResponseBody().write(body, 0, mishap.isEmpty() ? body.length : body.length / 2);
      }
    }
  }

  @Test
  void errorsAndCutOffRepliesAreRetried() {
    mishaps.put("zarr.json", new ArrayDeque<>(List.of("error", "cut", "short")));
    mishaps.put("summary/ip/c/1", new ArrayDeque<>(List.of("cut", "short", "error")));
    assertThat(store.fetch(7, List.of("Ip", "li", "q95", "escape"), folder))
        .isEqualTo(new MastStore.Fetched(7, MastStore.Result.FETCHED, List.of("q95", "escape")));
    assertThat(store.fetch(8, List.of("ip"), folder).result())
        .isEqualTo(MastStore.Result.NOT_IN_THE_STORE);
    Shot shot = Shots.read(folder).load(new ShotId("", 7));
    assertThat(shot.signal("ip").orElseThrow().values()).containsExactly(0, 1, 2, 3);
    assertThat(shot.signal("li").orElseThrow().present().times()).containsExactly(0, 0.125);
  }

  @Test
  void aFailedShotIsNotSeenAndTheNextRunFetchesOnlyWhatItLacks() {
    mishaps.put("summary/ip/c/1", new ArrayDeque<>(Collections.nCopies(5, "error")));
    assertThatThrownBy(() -> store.fetch(7, List.of("ip"), folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("503")
        .hasMessageContaining("resumes");
    assertThat(Folders.entries(folder)).isEmpty();
    asked.clear();
    assertThat(store.fetch(7, List.of("ip"), folder).result()).isEqualTo(MastStore.Result.FETCHED);
    assertThat(asked).containsExactly("zarr.json", "summary/ip/c/1");
    assertThat(store.fetch(7, List.of("ip"), folder).result())
        .isEqualTo(MastStore.Result.ALREADY_THERE);
  }

  @Test
  void anArrayWithNoChunkIsLackingAndAForbiddenKeyIsAbsent() {
    absent = 403;
    files.keySet().removeIf(path -> path.startsWith("summary/ip/"));
    assertThat(store.fetch(7, List.of("ip"), folder).result())
        .isEqualTo(MastStore.Result.NOT_IN_THE_STORE);
    assertThat(store.fetch(7, List.of("ip", "li"), folder))
        .isEqualTo(new MastStore.Fetched(7, MastStore.Result.FETCHED, List.of("ip")));
    assertThat(Shots.read(folder).units()).containsOnlyKeys("li");
  }
}
