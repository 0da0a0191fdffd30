package dev.linden.internal.wire;

import dev.linden.internal.value.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A JSON object with known fields, in which null means absent. One thread has it at a time. */
public final class Message {
  private final Map<String, Part<?>> parts = new LinkedHashMap<>();

  private record Part<T>(Field<T> field, T value) {
    static <T> Part<T> read(Field<T> field, JsonParser in) {
      try {
        return new Part<>(field, field.codec().read(in));
      } catch (IllegalArgumentException e) {
        throw Wire.within(field.name(), e);
      }
    }

    void write(JsonGenerator out) {
      field.codec().write(value, out.writeName(field.name()));
    }
  }

  /** For requests. It refuses other fields, since a misspelt "match" would match everything. */
  public static Codec<Message> closed(List<Field<?>> fields) {
    return new Codec<>(in -> read(in, fields, true), Message::write);
  }

  /** For replies. It passes over other fields, which a later version may add. */
  public static Codec<Message> open(Field<?>... fields) {
    List<Field<?>> known = List.of(fields);
    return new Codec<>(in -> read(in, known, false), Message::write);
  }

  public <T> Message with(Field<T> field, @Nullable T value) {
    if (value != null) {
      parts.put(field.name(), new Part<>(field, value));
    }
    return this;
  }

  @SuppressWarnings("unchecked") // No message has two fields of one name.
  public <T> @Nullable T find(Field<T> field) {
    Part<?> part = parts.get(field.name());
    return part == null ? null : (T) part.value();
  }

  public <T> T get(Field<T> field, T usual) {
    return Objects.requireNonNullElse(find(field), usual);
  }

  public <T> T get(Field<T> field) {
    T value = find(field);
    if (value == null) {
      throw new IllegalArgumentException("no \"" + field.name() + "\" field, which is needed");
    }
    return value;
  }

  private static Message read(JsonParser in, List<Field<?>> fields, boolean closed) {
    Codec.expect(in, JsonToken.START_OBJECT, "an object");
    Message message = new Message();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      Field<?> field = named(name, fields);
      if (field == null && closed) {
        throw new IllegalArgumentException(
            "\""
                + Text.brief(name)
                + (fields.isEmpty()
                    ? "\" is a field too many: none goes here"
                    : "\" is none of the fields here: ")
                + fields.stream().map(Field::name).collect(Collectors.joining(", ")));
      } else if (in.nextToken() == JsonToken.VALUE_NULL || field == null) {
        in.skipChildren();
      } else if (message.parts.put(name, Part.read(field, in)) != null) {
        throw new IllegalArgumentException("\"" + name + "\" is given twice");
      }
    }
    return message;
  }

  private static @Nullable Field<?> named(String name, List<Field<?>> fields) {
    for (Field<?> field : fields) {
      if (field.name().equals(name)) {
        return field;
      }
    }
    return null;
  }

  private void write(JsonGenerator out) {
    out.writeStartObject();
    parts.values().forEach(part -> part.write(out));
    out.writeEndObject();
  }
}
