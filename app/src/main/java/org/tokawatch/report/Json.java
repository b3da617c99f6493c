package org.tokawatch.report;

import java.util.Arrays;
import java.util.List;
import org.tokawatch.study.Evaluation;
import org.tokawatch.study.StateEvaluation;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/** JSON as the commands print it and the pages carry it. A number that is not finite is null. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .addDecorator((_, generator) -> new FiniteOnly(generator))
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .addModule(
              new SimpleModule()
                  .addSerializer(
                      StateEvaluation.class,
                      new ValueSerializer<>() {
                        @Override
                        public void serialize(
                            StateEvaluation evaluation,
                            JsonGenerator json,
                            SerializationContext context) {
                          context.writeValue(
                              json, new StateReport(evaluation, List.of()).findings());
                        }
                      })
                  .addSerializer(
                      Evaluation.class,
                      new ValueSerializer<>() {
                        @Override
                        public void serialize(
                            Evaluation evaluation,
                            JsonGenerator json,
                            SerializationContext context) {
                          context.writeValue(json, Findings.of(evaluation));
                        }
                      }))
          .build();

  private static final class FiniteOnly extends JsonGeneratorDelegate {
    FiniteOnly(JsonGenerator generator) {
      super(generator, false);
    }

    @Override
    public JsonGenerator writeNumber(double value) {
      return Double.isFinite(value) ? super.writeNumber(value) : writeNull();
    }

    @Override
    public JsonGenerator writeArray(double[] values, int offset, int length) {
      writeStartArray();
      Arrays.stream(values, offset, offset + length).forEach(this::writeNumber);
      return writeEndArray();
    }
  }

  private Json() {}

  public static String indented(Object value) {
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }

  public static byte[] compact(Object value) {
    return MAPPER.writeValueAsBytes(value);
  }

  /** An object with one more field. */
  public static JsonNode with(Object value, String name, Object more) {
    return MAPPER.<ObjectNode>valueToTree(value).set(name, MAPPER.valueToTree(more));
  }

  /** Safe inside a script element, whatever text the value holds. */
  static String embedded(Object value) {
    return MAPPER.writeValueAsString(value).replace("<", "\\u003c");
  }
}
