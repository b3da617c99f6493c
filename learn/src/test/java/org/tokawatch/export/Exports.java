package org.tokawatch.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.live.Rehearsal;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;

/** Builds and runs exports, for the tests of each family. */
public final class Exports {
  /** CI names gcc and clang, which turns the sanitizers on. */
  private static final String COMPILERS = System.getProperty("tokawatch.compilers", "");

  private static final String SANITIZED =
      "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all";

  private Exports() {}

  /** The shots, and made-up samples with gaps, losses and absurd values. */
  public static List<Shot.Rows> recorded(Stored stored, Shots shots) {
    return Stream.concat(
            shots.ids().stream().map(id -> shots.load(id).rows(stored.plan().sampling().names())),
            Rehearsal.of(stored, 4).stream())
        .toList();
  }

  static void write(Map<String, byte[]> files, Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }

  /** Returns what it printed. */
  static String run(Path folder, String command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static void assumeACompiler(Path folder) throws IOException, InterruptedException {
    assumeTrue(
        !COMPILERS.isEmpty()
            || !run(folder, "command -v make >/dev/null && command -v cc; true").isEmpty(),
        "No C compiler");
  }

  public static void assertCAgrees(Stored stored, List<Shot.Rows> shots, Path folder)
      throws IOException, InterruptedException {
    assumeACompiler(folder);
    write(new CExport(stored, "p").files(shots), folder);
    for (String compiler : (COMPILERS.isEmpty() ? "cc" : COMPILERS).split(",", -1)) {
      assertThat(
              run(
                  folder,
                  "make -B check CC=%s CFLAGS='%s'"
                      .formatted(compiler, COMPILERS.isEmpty() ? "-O1" : SANITIZED)))
          .contains("and 0 statuses differ");
    }
  }

  public static void assertOnnxAgrees(Stored stored, List<Shot.Rows> shots) throws OrtException {
    Map<String, byte[]> files = new OnnxExport(stored).files(shots);
    List<String> lines =
        new String(files.get("features.csv"), StandardCharsets.UTF_8).lines().skip(1).toList();
    assertThat(lines).hasSizeGreaterThan(100);
    OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    int width = stored.plan().width();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      try (OrtSession session = runtime.createSession(files.get("model.onnx"), options)) {
        int size = (int) ((TensorInfo) session.getInputInfo().get("state").getInfo()).getShape()[0];
        float[] state = new float[size];
        for (String line : lines) {
          String[] cells = line.split(",", -1);
          float[] features = new float[width];
          IntStream.range(0, width).forEach(i -> features[i] = Float.parseFloat(cells[3 + i]));
          try (OnnxTensor row = OnnxTensor.createTensor(runtime, new float[][] {features});
              OnnxTensor past =
                  OnnxTensor.createTensor(runtime, cells[0].equals("1") ? new float[size] : state);
              OrtSession.Result result = session.run(Map.of("features", row, "state", past))) {
            state = (float[]) result.get("next_state").orElseThrow().getValue();
            float[] scores = ((float[][]) result.get("score").orElseThrow().getValue())[0];
            for (int i = 0; i < scores.length; i++) {
              assertThat(scores[i])
                  .as(line)
                  .isCloseTo(Float.parseFloat(cells[3 + width + i]), within(1e-4f));
            }
          }
        }
      }
    }
  }
}
