package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Speaks to a workbench as its page does. */
record Client(URI address) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  static final JsonMapper JSON = new JsonMapper();

  HttpResponse<String> send(String method, String path, String body) {
    URI target = address.resolve(path + (path.contains("?") ? "&" : "?") + address.getQuery());
    try {
      return HTTP.send(
          HttpRequest.newBuilder(target)
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  JsonNode get(String path) {
    HttpResponse<String> response = send("GET", path, "");
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body());
  }

  /** A shot's revision and labels. */
  JsonNode saved(int key) {
    return get("/api/shots/" + key).get("saved");
  }

  /** Changes some fields of the labels that were fetched. An apostrophe stands for a quote. */
  HttpResponse<String> edit(int key, JsonNode saved, String fields) {
    JsonNode edit = saved.deepCopy();
    ((ObjectNode) edit.get("sheet")).setAll((ObjectNode) JSON.readTree(fields.replace('\'', '"')));
    return send("PUT", "/api/shots/" + key + "/labels", edit.toString());
  }

  HttpResponse<String> edit(int key, String fields) {
    return edit(key, saved(key), fields);
  }
}
