package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.LabelTable;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import tools.jackson.databind.JsonNode;

class ServerTest {
  @TempDir Path folder;

  /** Three shots of ten samples, 0.1 s apart, each in state L for five and then in H. */
  @BeforeEach
  void writeShots() throws IOException {
    Files.createDirectory(folder.resolve("shots"));
    for (int shot = 1; shot <= 3; shot++) {
      StringBuilder table = new StringBuilder("shot,time,ip,t_disrupt,state\n");
      for (int row = 0; row < 10; row++) {
        table.append(
            "%d,0.%d,%d,%s,%s\n"
                .formatted(shot, row, shot * row, shot == 1 ? "0.8" : "", row < 5 ? "L" : "H"));
      }
      Files.writeString(folder.resolve("shots/" + shot + ".csv"), table);
    }
  }

  private Shot asTrainingReadsIt(int number) {
    return Labelling.fromFile(
            Shots.read(folder.resolve("shots")), folder.resolve("shots.labels.csv"))
        .load(new ShotId("", number));
  }

  /** Java's own client will not send another Host. */
  private static String ask(Running bench, String path, String... headers) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), bench.ready().get("port").asInt())) {
      String request =
          "GET "
              + path
              + " HTTP/1.1\r\n"
              + String.join("\r\n", headers)
              + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void onlyItsOwnPageWithTheTokenIsAnsweredAndATunnelMayChangeThePort() throws IOException {
    try (Running bench = Running.on(folder, "@shots")) {
      String token = bench.address().substring(bench.address().indexOf('=') + 1);
      String host = "Host: localhost:9001";
      String cookie = "Cookie: tokawatch-9001=" + token;
      assertThat(ask(bench, "/?token=" + token, host))
          .startsWith("HTTP/1.1 200")
          .contains("tokawatch-9001=" + token, "HttpOnly", "SameSite=Strict", "default-src 'none'");
      for (String path : List.of("/", "/page/main.js", "/page/uPlot.esm.js", "/api/shots")) {
        assertThat(ask(bench, path, host, cookie, "Origin: http://localhost:9001"))
            .startsWith("HTTP/1.1 200");
        assertThat(
                List.of(
                    ask(bench, path, host),
                    ask(bench, path + "?token=0" + token, host),
                    ask(bench, path, "Host: localhost:9002", cookie),
                    ask(bench, path + "?token=" + token, "Host: localhost.example:9001"),
                    ask(bench, path, host, cookie, "Origin: http://localhost:9002"),
                    ask(bench, path, host, cookie, "Origin: null")))
            .allSatisfy(
                answer -> assertThat(answer).startsWith("HTTP/1.1 403").doesNotContain(token));
      }
      for (String path :
          List.of("/shots/1.csv", "/page/Server.class", "/page/..%2Freport%2Fcharts.js")) {
        assertThat(ask(bench, path, host, cookie)).matches("(?s)HTTP/1.1 40[04].*");
      }
    }
  }

  @Test
  void trainingReadsJustWhatThePageWasToldAndUndoingLeavesNoRow() throws IOException {
    try (Running bench = Running.on(folder, "@shots")) {
      Client client = bench.client();
      JsonNode original = client.saved(0);
      JsonNode answer =
          Client.JSON.readTree(
              client
                  .edit(
                      0,
                      "{'time':0.7,'cause':'VDE','source':'Ada','intervals':[{'from':0.04,'to':0.26,'state':'H'},{'from':0.71,'to':9,'state':'I'}]}")
                  .body());
      assertThat(answer.at("/sheet/intervals").findValues("to"))
          .extracting(JsonNode::asDouble)
          .first()
          .isEqualTo(0.3);
      assertThat(asTrainingReadsIt(1).states().names())
          .containsExactly("H", "H", "H", "", "", "", "", "I", "I", "I");
      assertThat(asTrainingReadsIt(1).label().time()).isEqualTo(0.7);
      assertThat(asTrainingReadsIt(2).label().isSafe()).isTrue();
      assertThat(client.edit(0, original.get("sheet").toString()).statusCode()).isEqualTo(200);
      assertThat(Files.readAllLines(folder.resolve("shots.labels.csv"))).hasSize(2);

      for (String bad :
          List.of(
              "{'time':900}",
              "{'time':null}",
              "{'kind':'odd'}",
              "{'intervals':[{'from':0,'to':1,'state':'none'}]}")) {
        assertThat(client.edit(0, bad).statusCode()).as(bad).isEqualTo(422);
      }
      assertThat(client.send("PUT", "/api/shots/0/labels", "{").statusCode()).isEqualTo(400);
      assertThat(client.send("POST", "/api/classes", "{\"name\":\"h\"}").body())
          .contains("two spellings");
    }
  }

  @Test
  void twoWorkbenchesShareAFileAndAStaleEditIsAConflict() {
    String arguments = "@shots --labels @shots/new/mine.csv";
    try (Running one = Running.on(folder, arguments);
        Running other = Running.on(folder, arguments)) {
      JsonNode stale = other.client().saved(0);
      assertThat(one.client().edit(0, "{'note':'first'}").statusCode()).isEqualTo(200);
      assertThat(other.client().edit(1, "{'note':'elsewhere'}").statusCode()).isEqualTo(200);
      HttpResponse<String> refused = other.client().edit(0, stale, "{'note':'second'}");
      assertThat(refused.statusCode()).isEqualTo(409);
      assertThat(refused.body()).contains("first");
    }
    try (Running again = Running.on(folder, arguments)) {
      assertThat(
              again
                  .client()
                  .get("/api/shots")
                  .get("rows")
                  .valueStream()
                  .map(row -> row.get(9).asString()))
          .containsExactly("first", "elsewhere", "");
    }
  }

  @Test
  void anOlderLabelFileKeepsItsMeaningAndACopy() throws IOException {
    String older = "shot,t_disrupt,operator\n2,0.5,Ada\n";
    Files.writeString(folder.resolve("shots.labels.csv"), older);
    try (Running bench = Running.on(folder, "@shots")) {
      assertThat(bench.client().edit(2, "{'kind':'safe'}").statusCode()).isEqualTo(200);
    }
    assertThat(folder.resolve("shots.labels.csv.original")).hasContent(older);
    assertThat(IntStream.of(1, 2, 3).mapToObj(number -> asTrainingReadsIt(number).label().kind()))
        .containsExactly(Label.Kind.UNKNOWN, Label.Kind.DISRUPTIVE, Label.Kind.SAFE);
  }

  @Test
  void whatASpreadsheetAddsOrSavesOverIsKeptInACopy() throws IOException {
    Path file = folder.resolve("shots.labels.csv");
    try (Running bench = Running.on(folder, "@shots")) {
      Client client = bench.client();
      client.edit(0, "{'note':'early'}");
      String opened = Files.readString(file);
      String annotated = opened.replace("early", "checked").replace("\n", "\r\n") + "# by Ada\r\n";
      Files.writeString(file, annotated);
      assertThat(client.edit(1, "{'note':'late'}").statusCode()).isEqualTo(200);
      assertThat(client.get("/api/shots").get("notice").asString()).isEmpty();
      assertThat(folder.resolve("shots.labels.csv.original")).content().isEqualTo(annotated);

      String latest = Files.readString(file);
      Files.writeString(file, annotated);
      assertThat(client.get("/api/shots").get("notice").asString())
          .contains("labels of: 2.", "shots.labels.csv.overwritten");
      assertThat(folder.resolve("shots.labels.csv.overwritten")).content().isEqualTo(latest);
    }
  }

  @Test
  void aPageOutlivesARestartButCannotEditOtherShots() throws IOException {
    String identity;
    try (Running bench = Running.on(folder, "@shots")) {
      identity =
          "Tokawatch-Identity: " + bench.client().get("/api/session").get("identity").asString();
    }
    assertThat(answerTo(identity)).startsWith("HTTP/1.1 200");
    Files.delete(folder.resolve("shots/1.csv"));
    assertThat(answerTo(identity)).startsWith("HTTP/1.1 410");
  }

  private String answerTo(String header) throws IOException {
    try (Running bench = Running.on(folder, "@shots")) {
      return ask(
          bench, "/api/shots/0?" + bench.client().address().getQuery(), "Host: localhost", header);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theLockIsOpenToWhoeverMayEditTheLabels() throws IOException {
    Running.on(folder, "@shots").close();
    assertThat(Files.getPosixFilePermissions(folder.resolve(".shots.labels.csv.lock")))
        .contains(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE);
  }

  @Test
  void aShotThatFailsToLoadLeavesTheOthers() throws IOException {
    Files.writeString(folder.resolve("shots/2b.csv"), "shot,time,ip\n2,0.1,555\n");
    try (Running bench = Running.on(folder, "@shots")) {
      assertThat(bench.client().send("GET", "/api/shots/1", "").body()).contains("another value");
      assertThat(
              bench
                  .client()
                  .get("/api/shots/2/signals?name=ip&from=0&to=1&pixels=99")
                  .at("/0/values/9")
                  .asInt())
          .isEqualTo(27);
    }
  }

  @Test
  void theDataIsNeverTakenForTheLabelFileAndABusyPortIsRefused() {
    assertThat(Running.command(folder, "workbench @shots --labels @shots/1.csv", 2))
        .contains("the data is never changed");
    try (Running bench = Running.on(folder, "@shots")) {
      assertThat(Running.command(folder, "workbench @shots --port " + bench.ready().get("port"), 2))
          .contains("is in use");
    }
  }

  @Test
  void theDetectorLabelsOnlyTheShotsThatHaveNoLabel() {
    Shots truth = Simulator.shots(Machine.MEDIUM, 6, 0);
    ShotId known = truth.ids().getFirst();
    truth
        .relabelled(id -> id.equals(known) ? Label.safe("Ada") : Label.NONE)
        .write(folder.resolve("bare.csv"));
    try (Running bench = Running.on(folder, "@bare.csv --labels detect")) {
      assertThat(bench.ready().get("notes").toString()).contains("The data labels 1 shot");
      assertThat(bench.client().saved(0).at("/sheet/source").asString()).isEqualTo("Ada");
      assertThat(bench.client().saved(1).at("/sheet/source").asString()).startsWith("rule-derived");
    }
    assertThat(LabelTable.read(folder.resolve("bare.labels.csv")))
        .hasSize(5)
        .doesNotContainKey(known);
  }
}
