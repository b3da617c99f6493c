package org.tokawatch.predictor;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Maps a predictor's records to JSON, in which an array of numbers is the name of a zip entry. */
final class PredictorJson {
  private PredictorJson() {}

  /**
   * A mapper that adds arrays to {@code entries} as it writes, and finds them there as it reads.
   */
  static JsonMapper mapper(Map<String, byte[]> entries) {
    SimpleModule arrays = new SimpleModule();
    storeApart(
        arrays,
        entries,
        float[].class,
        ".f32",
        values -> {
          ByteBuffer bytes = littleEndian(new byte[4 * values.length]);
          bytes.asFloatBuffer().put(values);
          return bytes;
        },
        bytes -> {
          float[] values = new float[bytes.capacity() / 4];
          bytes.asFloatBuffer().get(values);
          return values;
        });
    storeApart(
        arrays,
        entries,
        int[].class,
        ".i32",
        values -> {
          ByteBuffer bytes = littleEndian(new byte[4 * values.length]);
          bytes.asIntBuffer().put(values);
          return bytes;
        },
        bytes -> {
          int[] values = new int[bytes.capacity() / 4];
          bytes.asIntBuffer().get(values);
          return values;
        });
    return JsonMapper.builder()
        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .enable(SerializationFeature.INDENT_OUTPUT)
        .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
        .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
        .addModule(arrays)
        .build();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @SuppressWarnings("ByteBufferBackingArray") // each buffer wraps a whole array of its own
  private static <T> void storeApart(
      SimpleModule module,
      Map<String, byte[]> entries,
      Class<T> type,
      String extension,
      Function<T, ByteBuffer> encode,
      Function<ByteBuffer, T> decode) {
    module.addSerializer(
        type,
        new ValueSerializer<T>() {
          @Override
          public void serialize(T values, JsonGenerator json, SerializationContext context) {
            String name = "arrays/" + entries.size() + extension;
            entries.put(name, encode.apply(values).array());
            json.writeString(name);
          }
        });
    module.addDeserializer(
        type,
        new ValueDeserializer<T>() {
          @Override
          public T deserialize(JsonParser json, DeserializationContext context) {
            // Taking the entry out keeps a file from multiplying one array by naming it often.
            return decode.apply(
                littleEndian(Objects.requireNonNull(entries.remove(json.getString()))));
          }
        });
  }
}
