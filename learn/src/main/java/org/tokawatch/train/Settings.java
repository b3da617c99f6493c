package org.tokawatch.train;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The components of a trainer's record as keys and values, the way {@code --set} takes them. */
public final class Settings {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(MapperFeature.INFER_PROPERTY_MUTATORS)
          .changeDefaultVisibility(
              visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
          .build();

  private Settings() {}

  public static Map<String, String> of(Trainer trainer) {
    Map<String, String> settings = new TreeMap<>();
    flatten(JSON.valueToTree(trainer), settings);
    return settings;
  }

  /** The components of a record within the record count as the trainer's own. */
  private static void flatten(JsonNode fields, Map<String, String> settings) {
    fields.forEachEntry(
        (key, value) -> {
          if (value.isObject()) {
            flatten(value, settings);
          } else {
            settings.put(
                key, value.isNumber() ? Text.number(value.asDouble(), 9) : value.asString());
          }
        });
  }

  /** A copy of the trainer with one of its settings changed. */
  public static Trainer change(Trainer trainer, String key, String value) {
    ObjectNode fields = JSON.valueToTree(trainer);
    ObjectNode owner = Objects.requireNonNull(fields.findParent(key), key);
    JsonNode present = owner.replace(key, fields.stringNode(value));
    try {
      return JSON.treeToValue(fields, trainer.getClass());
    } catch (JacksonException e) {
      if (e.getCause() instanceof BadInputException refusal) {
        throw refusal;
      }
      String kind =
          present.isIntegralNumber()
              ? "a whole number" + (key.equals("window") ? " of steps" : "")
              : present.isNumber() ? "a number" : "another value";
      throw new BadInputException(
          "The setting %s cannot be '%s'. It takes %s, such as %s."
              .formatted(key, value, kind, present.asString()),
          e);
    }
  }
}
