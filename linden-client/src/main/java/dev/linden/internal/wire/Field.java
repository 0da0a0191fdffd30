package dev.linden.internal.wire;

import org.jspecify.annotations.Nullable;

/** One named part of a {@link Message}. */
public record Field<T>(String name, Codec<T> codec) {

  /** A message of this field alone. */
  public Message is(@Nullable T value) {
    return new Message().with(this, value);
  }

  /** An object of this field alone, as most replies are. */
  public Codec<T> alone() {
    return Message.open(this).as(message -> message.get(this), this::is);
  }
}
