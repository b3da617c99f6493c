package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The optional module is not on this class path. Its own tests train with it. */
class DeviceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          train @s.csv --out @p.tkw --model forest --device cuda | trains only networks, and not forest
          tune @s.csv --out @p.tkw --model svm --device torch-cpu | trains only networks
          train @s.csv --out @p.tkw --model forest --target state --device cuda | trains only networks
          evolve @s.csv --out @p.tkw --device cuda | trains only networks
          boundary @s.csv --out @b --device cuda | trains only networks
          study apodis --out @a --device cuda | trains no network
          compare @s.csv --out @c --models forest,lstm --device cuda | needs the module
          train @s.csv --out @p.tkw --model tcn --target state --device cuda | needs the module
          study jet --out @j --device torch-cpu | needs the module
          tune @s.csv --out @p.tkw --model tcn --device cuda --spark spark://127.0.0.1:7077 | workers have no libtorch
          train @s.csv --out @p.tkw --device gpu | cpu, cuda, torch-cpu
          """)
  void aDeviceThatCannotBeUsedIsRefusedBeforeAnyShotIsRead(
      String line, String message, @TempDir Path folder) {
    Run run = Run.of(folder, line);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
