package org.tokawatch.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.base.BadInputException;

class InstalledPyTorchTest {
  @Test
  void onlyVersionsThatTheGlueFitsAreLoaded(@TempDir Path folder) throws IOException {
    assertThatThrownBy(() -> InstalledPyTorch.librariesIn(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("holds none");
    Files.writeString(folder.resolve("version.py"), "__version__ = '2.1.0'\n");
    assertThatThrownBy(() -> InstalledPyTorch.librariesIn(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("another version");
    Files.writeString(folder.resolve("version.py"), "__version__ = '2.11.0+cu130'\n");
    assertThat(InstalledPyTorch.librariesIn(folder)).isEqualTo(folder.resolve("lib"));
  }
}
