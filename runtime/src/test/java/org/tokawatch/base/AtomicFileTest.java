package org.tokawatch.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @Test
  void aFailedWriteLeavesTheEarlierFileAndNoDraft(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("result"), "earlier");
    assertThatThrownBy(
            () ->
                AtomicFile.write(
                    file,
                    draft -> {
                      Files.writeString(draft, "half");
                      throw new IOException("No space left on device");
                    }))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("No space");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("result");
  }
}
