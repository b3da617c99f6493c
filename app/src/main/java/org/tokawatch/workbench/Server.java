package org.tokawatch.workbench;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.compression.Gzip;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.GoneResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.http.NotFoundResponse;
import io.javalin.util.JavalinBindException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Resources;
import org.tokawatch.format.Cells;
import org.tokawatch.report.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The workbench's web server, on the loopback interface. It serves no file from the disk. */
public final class Server implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final int WIDEST_PLOT = 8000;
  private static final JsonMapper REQUESTS = new JsonMapper();

  private final Desk desk;
  private final Guard guard = new Guard();
  private final Javalin javalin;

  /** It is ready when this returns. Port 0 takes any that is free. */
  public Server(Setup setup, int port, int backgroundThreads) {
    desk = new Desk(setup);
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = 64L << 20;
              config.http.compressionStrategy = new CompressionStrategy(null, new Gzip(1));
              route(config.routes);
              explainFailures(config.routes);
            });
    try {
      javalin.start(LOOPBACK, port);
    } catch (JavalinBindException e) {
      desk.close();
      throw new BadInputException(
          "Port " + port + " is in use, or not open to you. Give another --port, or none.", e);
    }
    desk.startSurvey(backgroundThreads);
  }

  /** With the token. */
  public String address() {
    return "http://" + LOOPBACK + ":" + port() + "/?token=" + guard.token();
  }

  public int port() {
    return javalin.port();
  }

  /** What the user should know before starting. */
  public List<String> notes() {
    return desk.notes();
  }

  private void route(RoutesConfig routes) {
    routes.before(guard::check);
    routes.before(this::requireOurPage);
    routes.get("/", request -> asset(request, "index.html"));
    routes.get("/page/{name}", request -> asset(request, request.pathParam("name")));
    routes.get("/api/session", request -> reply(request, desk.session()));
    routes.get("/api/shots", request -> reply(request, desk.news((long) number(request, "since"))));
    routes.get("/api/shots/{key}", request -> reply(request, desk.open(key(request))));
    routes.get("/api/shots/{key}/hints", request -> reply(request, desk.hints(key(request))));
    routes.get(
        "/api/shots/{key}/scores", request -> draw(request, desk.shot(key(request)).scores()));
    routes.get(
        "/api/shots/{key}/signals",
        request -> {
          OpenShot shot = desk.shot(key(request));
          Map<String, Curve> curves = new LinkedHashMap<>();
          request
              .queryParams("name")
              .forEach(name -> shot.curve(name).ifPresent(curve -> curves.put(name, curve)));
          draw(request, curves);
        });
    routes.put(
        "/api/shots/{key}/labels",
        request -> {
          JsonNode edit = REQUESTS.readTree(request.bodyAsBytes());
          reply(
              request,
              desk.save(
                  key(request),
                  edit.required("revision").asString(),
                  Sheet.parse(edit.required("sheet"))));
        });
    routes.post(
        "/api/classes",
        request ->
            reply(
                request,
                Map.of(
                    "name",
                    desk.addClass(
                        REQUESTS.readTree(request.bodyAsBytes()).required("name").asString()))));
  }

  private void requireOurPage(Context request) {
    String identity = request.header("Tokawatch-Identity");
    if (identity != null && !identity.equals(desk.identity())) {
      throw new GoneResponse(
          "This address now serves other shots or another label file. Start the earlier workbench again, or reload the page.");
    }
  }

  private void explainFailures(RoutesConfig routes) {
    routes.exception(
        HttpResponseException.class, (e, request) -> refuse(request, e.getStatus(), e));
    routes.exception(BadInputException.class, (e, request) -> refuse(request, 422, e));
    routes.exception(
        JacksonException.class,
        (_, request) ->
            request.status(400).result("The request is not the JSON that was expected."));
    routes.exception(LabelStore.NotSaved.class, (e, request) -> refuse(request, 507, e));
    routes.exception(
        LabelStore.Conflict.class,
        (_, request) -> reply(request.status(409), desk.saved(key(request))));
    routes.exception(Exception.class, (e, request) -> refuse(request, 500, e));
  }

  private static void refuse(Context request, int status, Exception problem) {
    request.status(status).contentType("text/plain; charset=utf-8").result(message(problem));
  }

  /** What to tell the user of a failure. */
  static String message(Throwable problem) {
    return switch (problem) {
      case CompletionException _ when problem.getCause() != null -> message(problem.getCause());
      case BadInputException _, LabelStore.NotSaved _, HttpResponseException _ ->
          String.valueOf(problem.getMessage());
      default -> "This is a fault in Tokawatch, not in your input. Please report it: " + problem;
    };
  }

  private static void asset(Context request, String name) {
    String resource = name.startsWith("uPlot.") ? UPLOT + name : name;
    if (!name.matches("(uPlot\\.\\w+|[a-z-]+)\\.(html|css|js|svg)")
        || Server.class.getResource(resource) == null) {
      throw new NotFoundResponse();
    }
    request.contentType(TYPES.get(name.substring(name.lastIndexOf('.') + 1)) + "; charset=utf-8");
    request.result(Resources.text(Server.class, resource).getBytes(StandardCharsets.UTF_8));
  }

  private static void draw(Context request, Map<String, Curve> curves) {
    record Drawn(String name, double[] times, double[] values) {}
    double from = number(request, "from");
    double to = number(request, "to");
    int pixels = (int) Math.clamp(number(request, "pixels"), 1, WIDEST_PLOT);
    if (from >= to) {
      throw new BadInputException("'to' must come after 'from'.");
    }
    List<Drawn> drawn = new ArrayList<>();
    curves.forEach(
        (name, curve) -> {
          Curve.Points points = curve.between(from, to, pixels);
          drawn.add(new Drawn(name, points.times(), points.values()));
        });
    reply(request, drawn);
  }

  private static void reply(Context request, Object value) {
    request.contentType("application/json").result(Json.compact(value));
  }

  private static int key(Context request) {
    String key = request.pathParam("key");
    if (!key.matches("\\d{1,9}")) {
      throw new NotFoundResponse();
    }
    return Integer.parseInt(key);
  }

  private static double number(Context request, String name) {
    double value = Cells.number(Objects.requireNonNullElse(request.queryParam(name), "0"));
    if (!Double.isFinite(value)) {
      throw new BadInputException("'" + name + "' must be a number.");
    }
    return value;
  }

  @Override
  public void close() {
    javalin.stop();
    desk.close();
  }
}
