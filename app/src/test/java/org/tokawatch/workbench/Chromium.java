package org.tokawatch.workbench;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Chromium on the PATH. No browser is ever downloaded. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
  private static final double PATIENCE_MILLISECONDS = 60_000;

  /** Skips the tests, and says so, where there is none. */
  static Chromium start() {
    Optional<Path> program =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .flatMap(
                folder ->
                    Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    String reason = "Skipping the workbench's browser tests: there is no chromium on the PATH.";
    if (program.isEmpty()) {
      System.out.println(reason);
    }
    assumeTrue(program.isPresent(), reason);
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLISECONDS);
    Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    return new Chromium(
        playwright,
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(program.get())));
  }

  /** A window with no cookies. */
  BrowserContext window() {
    BrowserContext window =
        browser.newContext(new Browser.NewContextOptions().setViewportSize(1280, 800));
    window.setDefaultTimeout(PATIENCE_MILLISECONDS);
    return window;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
