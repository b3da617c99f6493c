package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.format.LabelTable;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.predictor.Fingerprint;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Label;

/** The page in real Chromium. Screenshots are left in target/screenshots. */
class BrowserTest {
  private static final String QUICK = " --model boosting --set trees=3";
  private static final String MARKUP = "<i>x</i>";

  @AutoClose private static Chromium chromium;
  @TempDir Path folder;
  private BrowserContext window;
  private Page page;
  private final List<String> faults = new ArrayList<>();

  @BeforeAll
  static void startChromium() {
    chromium = Chromium.start();
  }

  @BeforeEach
  void openWindow() {
    window = chromium.window();
    window.onWebError(error -> faults.add(error.error()));
    window.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            faults.add(message.text());
          }
        });
  }

  @AfterEach
  void closeWindow() {
    window.close();
    assertThat(faults).isEmpty();
  }

  private void visit(Running bench) {
    page = window.newPage();
    page.navigate(bench.address());
    drawn();
  }

  private void drawn() {
    expect("#stage").hasAttribute("aria-busy", "false");
  }

  private LocatorAssertions expect(String selector) {
    return PlaywrightAssertions.assertThat(page.locator(selector));
  }

  private void press(String keys) {
    Arrays.stream(keys.split(" ", -1)).forEach(page.keyboard()::press);
  }

  private void type(String key, String field, String text) {
    press(key);
    expect(field).isFocused();
    page.keyboard().insertText(text);
    press("Enter");
  }

  /** Keeps the page waiting for these requests, as a slow tunnel would, until the result is run. */
  private Runnable holdUp(String pattern) {
    List<Route> held = new ArrayList<>();
    AtomicBoolean released = new AtomicBoolean();
    Page waiting = page;
    waiting.route(
        Pattern.compile(pattern),
        route -> {
          if (released.get()) {
            route.resume();
          } else {
            held.add(route);
          }
        });
    return () -> {
      waiting.waitForCondition(() -> !held.isEmpty());
      released.set(true);
      held.forEach(Route::resume);
    };
  }

  private void saved() {
    expect("#saving").hasText("Saved");
  }

  /** Between two shares of the width of the time axis, at the height of an element. */
  private void drag(String selector, double from, double to) {
    BoundingBox axis = page.locator("#marks").boundingBox();
    double y = page.locator(selector).boundingBox().y + 12;
    page.mouse().move(axis.x + from * axis.width, y);
    page.mouse().down();
    page.mouse().move(axis.x + to * axis.width, y);
    page.mouse().up();
  }

  private void photograph(String name) {
    page.screenshot(
        new Page.ScreenshotOptions().setPath(Path.of("target", "screenshots", name + ".png")));
  }

  /** Two unlabelled shots of 100 samples, 10 ms apart. */
  private void writeRamps(String file) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(
        folder.resolve(file),
        IntStream.range(0, 200)
            .mapToObj(row -> (1 + row / 100) + "," + row % 100 / 100.0 + "," + row + "\n")
            .collect(Collectors.joining("", "shot,time," + MARKUP + "\n", "")));
  }

  private ShotLabels inFile(Running bench, int place) {
    saved();
    return List.copyOf(LabelTable.read(Path.of(bench.ready().get("labels").asString())).values())
        .get(place);
  }

  private List<String> stays(Running bench) {
    return inFile(bench, 0).stays().stream()
        .map(stay -> stay.from() + " " + stay.to() + " " + stay.state())
        .toList();
  }

  /** Runs the command that the page shows. */
  private String train(String selector, String options) {
    saved();
    press("Shift+T");
    String shown = page.locator(selector).innerText();
    return Running.command(
        folder, shown.replace("tokawatch ", "") + " --out @trained.tkw" + QUICK + options, 0);
  }

  @Test
  void shotsAreLabelledByMouseAndByKeysAndMarkupStaysText() throws IOException {
    writeRamps("ramps.csv");
    try (Running bench = Running.on(folder, "@ramps.csv --author Ada")) {
      visit(bench);
      assertThat(page.url()).doesNotContain("token");
      drag("#signals", 0.2, 0.4);
      type("e", "#class-name", MARKUP);
      expect("#classes").containsText(MARKUP);
      assertThat(stays(bench)).containsExactly("0.2 0.39 " + MARKUP);
      drag("#states", 0.4, 0.5);
      assertThat(stays(bench)).containsExactly("0.2 0.49 " + MARKUP);

      press("Shift+End z");
      drag("#signals", 0.5, 0.5);
      expect("#readout").containsText("Cursor 0.7");
      press("f End ArrowLeft ArrowLeft d Shift+ArrowLeft Shift+ArrowLeft Shift+ArrowLeft");
      type("e", "#class-name", "H");
      expect("#classes button").hasCount(2);
      press("Home ArrowRight [ i r");
      type("c", "#cause", MARKUP);
      type("t", "#note", MARKUP);
      assertThat(stays(bench)).containsExactly("0.01 0.49 " + MARKUP, "0.95 0.97 H");
      press("s");
      assertThat(inFile(bench, 0).outcome().orElseThrow().isSafe()).isTrue();
      press("Control+z Control+z Control+y");
      saved();

      page.reload();
      expect("#outcome").hasText("Disrupted at 0.98 s");
      expect("#note").hasValue(MARKUP);
      expect(".caption").containsText(MARKUP);
      expect(".row[aria-selected=true]").containsText("intentional · “" + MARKUP);
      expect("i").hasCount(0);
      assertThat(inFile(bench, 0).outcome())
          .contains(
              new Label(
                  Label.Kind.DISRUPTIVE,
                  0.98,
                  MARKUP,
                  true,
                  Double.NaN,
                  "labelled by Ada in the workbench"));
      assertThat(inFile(bench, 0).reviewed()).isTrue();

      Runnable release = holdUp("shots/1\\?");
      press("p j t m i s s Enter");
      release.run();
      expect("#note").hasValue("miss");
      expect("#outcome").hasText("Unknown");
      expect("#compared").hasText("with 1");
      expect(".caption .value").hasText(new String[] {"100", "0"});
      page.setViewportSize(390, 800);
      press("/");
      page.keyboard().insertText("unreviewed");
      expect(".row").hasCount(1);
      photograph("narrow");
      assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(390);
    }
  }

  @Test
  void suggestedStatesAreAcceptedOrCorrectedAndThenTrainedOn() {
    Running.command(folder, "simulate --machine rmp --shots 8 --out @rmp.csv", 0);
    Running.command(
        folder, "train @rmp.csv --target state --out @p.tkw --signals h_alpha" + QUICK, 0);
    try (Running bench = Running.on(folder, "@rmp.csv --predictor @p.tkw --author Ada")) {
      visit(bench);
      expect("#suggestion-text").containsText("interval");
      press("a");
      assertThat(inFile(bench, 0).stays())
          .isNotEmpty()
          .allMatch(stay -> stay.reviewed() && stay.source().equals("model-labelled by boosting"));
      Runnable release = holdUp("hints");
      press("j g a k");
      release.run();
      expect("#title").hasText("Shot 1");
      assertThat(inFile(bench, 1).stays()).filteredOn(stay -> stay.reviewed()).hasSize(1);
      press("g 2");
      assertThat(inFile(bench, 0).stays().getFirst().source()).contains("Ada");
      expect("#task").isEmpty();
      page.selectOption("#order", "Most disagreement first");
      List<Integer> shares =
          page.locator(".row .line:last-child .model").allInnerTexts().stream()
              .map(text -> Integer.valueOf(text.replace("%", "")))
              .toList();
      assertThat(shares).hasSize(8).isSortedAccordingTo(Comparator.reverseOrder());
      drawn();
      photograph("states");
      train("#train-states", " --signals h_alpha");
      assertThat(Stored.load(folder.resolve("trained.tkw")).data().labels())
          .contains("model-labelled by boosting and reviewed");
    }
  }

  @Test
  void aSuggestedOutcomeIsAcceptedAndThenTrainedOn() {
    String options = " --signals ip,p_rad --warning 1ms..30ms --step 1ms";
    Running.command(folder, "simulate --machine short-pulse --shots 40 --out @shots.csv", 0);
    Running.command(folder, "train @shots.csv --out @p.tkw" + QUICK + options, 0);
    try (Running bench = Running.on(folder, "@shots.csv --predictor @p.tkw")) {
      visit(bench);
      press("Shift+A x");
      expect("#outcome").hasText("Unknown");
      expect("#overruled").isHidden();
      press("Home ArrowRight ArrowRight d");
      expect("#overruled").containsText("replaces the disruption at");
      press("x");
      expect("#outcome").hasText("Unknown");
      assertThat(inFile(bench, 0).outcome().orElseThrow().source())
          .isEqualTo("model-labelled by boosting");
      assertThat(inFile(bench, 0).reviewed()).isTrue();
      drawn();
      photograph("disruptions");
      press("/");
      page.keyboard().insertText("40");
      press("Enter a");
      expect("#source").containsText("model-labelled");
      assertThat(train("#train-disruptions", options))
          .contains("The outcome of 1 test shot is model-labelled");
      Provenance.Data data = Stored.load(folder.resolve("trained.tkw")).data();
      assertThat(data.labels()).contains("model-labelled by boosting", "the simulator");
      assertThat(data.shots()).extracting(Fingerprint::number).contains(1L, 3L).doesNotContain(2L);
    }
  }

  @Test
  void conflictsAndFailuresShowInThePage() throws IOException {
    writeRamps("shots/ramps.csv");
    Files.writeString(folder.resolve("shots/3.parquet"), "cut short");
    try (Running bench = Running.on(folder, "@shots --labels @disk/labels.csv");
        Running other = Running.on(folder, "@shots --labels @disk/labels.csv")) {
      visit(bench);
      Page stale = page;
      Runnable release = holdUp("since=");
      visit(other); // in the same window, whose cookies both ports share
      press("s");
      saved();
      page = stale;
      press("End d");
      expect("#theirs").containsText("safe");
      expect("#saving").hasText("Not saved");
      photograph("conflict");
      page.click("#take-theirs");
      expect("#outcome").hasText("Safe");
      assertThat(inFile(bench, 0).outcome().orElseThrow().isSafe()).isTrue();
      release.run();
      other.client().edit(0, "{'note':'from afar'}");
      expect("#note").hasValue("from afar");

      Files.move(folder.resolve("disk"), folder.resolve("away"));
      Files.createFile(folder.resolve("disk"));
      press("r");
      expect("#banner").containsText("not saved");
      expect("#saving").hasText("Not saved");
      press("j j");
      expect("#error").containsText("3.parquet");
      photograph("failures");
      Files.delete(folder.resolve("disk"));
      Files.move(folder.resolve("away"), folder.resolve("disk"));
      assertThat(inFile(bench, 0).reviewed()).isTrue();
      press("k");
      expect("#title").hasText("Shot 2");
      expect(".plot").isVisible();
    }
  }
}
