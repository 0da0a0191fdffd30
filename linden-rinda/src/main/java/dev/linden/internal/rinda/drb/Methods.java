package dev.linden.internal.rinda.drb;

import dev.linden.internal.value.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The methods of one Ruby class, with those that every object has. Immutable. */
public final class Methods<T> {

  /** Returns the result, or a future of it that completes on the event loop. */
  public interface Body<T> {
    @Nullable Object run(T self, Call call);
  }

  private record Method<T>(int least, int most, Body<? super T> body) {}

  private final String className;
  private final Map<String, Method<T>> methods;

  private Methods(String className, Map<String, Method<T>> methods) {
    this.className = className;
    this.methods = methods;
  }

  public static <T> Methods<T> of(String className) {
    return new Methods<T>(className, Map.of())
        .with("to_s", 0, 0, (self, call) -> "#<" + className + ">");
  }

  /** With a further method, which takes from {@code least} to {@code most} arguments. */
  public Methods<T> with(String name, int least, int most, Body<? super T> body) {
    Map<String, Method<T>> more = new HashMap<>(methods);
    more.put(name, new Method<>(least, most, body));
    return new Methods<>(className, more);
  }

  public @Nullable Object invoke(T self, Call call) {
    Method<T> method = methods.get(call.method());
    int given = call.argumentCount();
    if (call.method().equals("respond_to?")) {
      String name = String.valueOf(call.argument(0));
      return methods.containsKey(name) || name.equals(call.method());
    } else if (method == null) {
      throw new RubyException(
          "NoMethodError",
          "undefined method `" + Text.brief(call.method()) + "' for #<" + className + ">");
    } else if (given < method.least || given > method.most) {
      throw new IllegalArgumentException(
          "wrong number of arguments (given %d, expected %s)"
              .formatted(
                  given, method.least + (method.least == method.most ? "" : ".." + method.most)));
    }
    return method.body.run(self, call);
  }

  /** What a {@link Body} returned, as a future. */
  public static CompletableFuture<@Nullable Object> future(@Nullable Object result) {
    return result instanceof CompletableFuture<?> later
        ? later.thenApply(value -> value)
        : CompletableFuture.completedFuture(result);
  }
}
