package org.tokawatch.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.ScratchFile;
import org.tokawatch.predictor.Stored;
import org.tokawatch.work.Workers;

/**
 * Turns jobs, items and results into bytes and back, to the last bit. A record travels as its
 * components, a predictor as its file, and shots as their names. Anything else that is not plain
 * data, such as a lambda, is refused.
 */
final class Wire {
  private Wire() {}

  static byte[] pack(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Packer(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "BanSerializableRead"})
  static <T> T unpack(byte[] bytes) {
    try (ObjectInputStream in = new Unpacker(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What is sent in place of something that Java cannot serialise. */
  interface StandIn extends Serializable {
    Object original() throws IOException;
  }

  private static final class Packer extends ObjectOutputStream {
    Packer(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      return switch (value) {
        case Serializable plain -> plain;
        case Shots shots -> SharedShots.of(shots);
        case Stored predictor -> PackedPredictor.of(predictor);
        case Record record -> PackedRecord.of(record);
        case Workers _ -> new TaskThreads();
        case Optional<?> optional -> new Maybe(optional.orElse(null));
        case OptionalDouble optional -> new MaybeNumber(optional.stream().toArray());
        case Path path -> new PackedPath(path.toString());
        case List<?> view -> new ArrayList<>(view);
        case Set<?> view -> new LinkedHashSet<>(view);
        default -> throw new NotSerializableException(value.getClass().getName());
      };
    }
  }

  private static final class Unpacker extends ObjectInputStream {
    Unpacker(InputStream in) throws IOException {
      super(in);
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object value) throws IOException {
      return value instanceof StandIn standIn ? standIn.original() : value;
    }
  }

  private record PackedRecord(Class<?> type, @Nullable Object[] components) implements StandIn {
    private record Shape(List<Field> fields, Constructor<?> constructor) {}

    private static final ClassValue<Shape> SHAPES =
        new ClassValue<>() {
          @Override
          protected Shape computeValue(Class<?> type) {
            try {
              List<Field> fields = new ArrayList<>();
              for (RecordComponent component : type.getRecordComponents()) {
                fields.add(type.getDeclaredField(component.getName()));
                fields.getLast().setAccessible(true);
              }
              Constructor<?> constructor =
                  type.getDeclaredConstructor(
                      fields.stream().map(Field::getType).toArray(Class<?>[]::new));
              constructor.setAccessible(true);
              return new Shape(fields, constructor);
            } catch (ReflectiveOperationException e) {
              throw new LinkageError(type.getName(), e);
            }
          }
        };

    static PackedRecord of(Record record) throws IOException {
      List<@Nullable Object> components = new ArrayList<>();
      try {
        for (Field field : SHAPES.get(record.getClass()).fields) {
          components.add(field.get(record));
        }
      } catch (IllegalAccessException e) {
        throw new IOException(e);
      }
      return new PackedRecord(record.getClass(), components.toArray());
    }

    @Override
    public Object original() throws IOException {
      try {
        return SHAPES.get(type).constructor.newInstance(components);
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
    }
  }

  private record PackedPredictor(byte[] file) implements StandIn {
    static PackedPredictor of(Stored predictor) throws IOException {
      Path file = Files.createTempFile("tokawatch", ".tkw");
      try {
        predictor.save(file);
        return new PackedPredictor(Files.readAllBytes(file));
      } finally {
        Files.delete(file);
      }
    }

    @Override
    public Object original() throws IOException {
      Path copy = Files.createTempFile("tokawatch", ".tkw");
      try {
        return Stored.load(Files.write(copy, file));
      } catch (IOException e) {
        throw new ScratchFile.Failure(e);
      } finally {
        Files.delete(copy);
      }
    }
  }

  /** Work gets the threads that Spark has set aside for its task. */
  private record TaskThreads() implements StandIn {
    @Override
    @SuppressWarnings("deprecation") // its successor counts fractions of a core
    public Object original() {
      TaskContext task = TaskContext.get();
      return task == null ? Workers.ONE : Workers.of(task.cpus());
    }
  }

  private record Maybe(@Nullable Object value) implements StandIn {
    @Override
    public Object original() {
      return Optional.ofNullable(value);
    }
  }

  private record MaybeNumber(double[] values) implements StandIn {
    @Override
    public Object original() {
      return Arrays.stream(values).findFirst();
    }
  }

  private record PackedPath(String path) implements StandIn {
    @Override
    public Object original() {
      return Path.of(path);
    }
  }
}
