package org.tokawatch.cli;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.live.Feed;
import org.tokawatch.predictor.Stored;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stream",
    header = "Watch samples as they come, and print each score and status at once.",
    description =
        "Samples are lines of CSV on standard input, or in UDP datagrams: a header, or else shot, time and the inputs in order. A new shot number resets it, and the line 'end' stops it. See docs/real-time.md.",
    footer = {
      "  tokawatch stream predictor.tkw < shots.csv",
      "  tokawatch stream predictor.tkw --udp 5555"
    })
final class Listen extends Task {
  private static final int LONGEST_LINE = 65_507;

  @Parameters(index = "0", paramLabel = "PREDICTOR", description = "A .tkw file.")
  Path file;

  @Option(
      names = "--udp",
      paramLabel = "PORT",
      order = 0,
      description = "Listen on this port, not on standard input. 0 takes any that is free.")
  @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      order = 1,
      description =
          "This machine's address to listen on. Default: the loopback, as anyone who can reach the port can send samples.")
  @Nullable InetAddress address;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      order = 2,
      converter = Converters.Seconds.class,
      description =
          "A silence this long during a plasma is a fault. Default: ten steps, and at least 100ms.")
  @Nullable Double timeout;

  @Override
  void run(Console console, Workers workers) {
    if (address != null && port == null) {
      throw new BadInputException("--bind is for --udp. Add a port, or leave it out.");
    }
    Stored stored = Stored.load(file).live();
    Duration silence =
        Duration.ofNanos(
            (long)
                (1e9
                    * Objects.requireNonNullElse(
                        timeout, Math.max(0.1, 10 * stored.plan().sampling().step()))));
    Feed feed = new Feed(stored, console::line, console::aside);
    try (DatagramSocket socket = port == null ? null : open(port);
        ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor()) {
      Feed.warmUp(stored);
      var _ =
          watchdog.scheduleAtFixedRate(
              () -> feed.checkSilence(silence),
              0,
              Math.max(1_000_000, silence.toNanos() / 10),
              TimeUnit.NANOSECONDS);
      console.line(feed.heading());
      console.aside(
          "Ready, on %s. Without a header, a line is: shot,time,%s"
              .formatted(
                  socket == null
                      ? "standard input"
                      : "UDP "
                          + socket.getLocalAddress().getHostAddress()
                          + ":"
                          + socket.getLocalPort(),
                  String.join(",", stored.plan().sampling().names())));
      if (socket == null) {
        if (!read(new InputStreamReader(System.in, StandardCharsets.UTF_8), feed)) {
          feed.cutOff();
        }
      } else {
        receive(socket, feed);
      }
      feed.accept("reset");
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot listen"
              + (port == null ? "" : " on UDP port " + port)
              + ": "
              + e.getMessage()
              + ". Check --udp and --bind.",
          e);
    }
    Feed.Counts counts = feed.counts();
    console.aside(
        "%s in %s, with %s. Late: %d. Repeated: %d. Malformed: %d. Gaps and silences: %d. Signals lost: %d."
            .formatted(
                Text.count(counts.samples(), "sample"),
                Text.count(counts.shots(), "shot"),
                Text.count(counts.alarms(), "alarm"),
                counts.late(),
                counts.repeated(),
                counts.malformed(),
                counts.absent(),
                counts.lostSignals()));
    console.result(counts, List.of());
  }

  private DatagramSocket open(int number) throws IOException {
    BadInputException.requireRange("The port", number, 0, 65_535);
    DatagramSocket socket =
        new DatagramSocket(
            new InetSocketAddress(
                Objects.requireNonNullElse(address, InetAddress.getLoopbackAddress()), number));
    socket.setReceiveBufferSize(1 << 22);
    return socket;
  }

  /**
   * Returns whether it was told to end. A line that is too long is made malformed, and never fills
   * the memory.
   */
  private static boolean read(Reader text, Feed feed) throws IOException {
    StringBuilder line = new StringBuilder();
    char[] buffer = new char[1024];
    for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
      for (int i = 0; i < count; i++) {
        if (buffer[i] != '\n') {
          line.append(buffer, i, line.length() < LONGEST_LINE ? 1 : 0);
        } else if (ends(line, feed)) {
          return true;
        }
      }
    }
    return ends(line, feed);
  }

  private static boolean ends(StringBuilder line, Feed feed) {
    String text = line.length() < LONGEST_LINE ? line.toString().strip() : "too long";
    line.setLength(0);
    if (!text.equals("end")) {
      feed.accept(text);
    }
    return text.equals("end");
  }

  private static void receive(DatagramSocket socket, Feed feed) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[LONGEST_LINE], LONGEST_LINE);
    do {
      socket.receive(packet);
    } while (!read(
        new StringReader(
            new String(packet.getData(), 0, packet.getLength(), StandardCharsets.UTF_8)),
        feed));
  }
}
