package dev.linden.spring.internal.worker;

import dev.linden.Entry;
import dev.linden.Job;
import dev.linden.Match;
import dev.linden.Template;
import dev.linden.Tuple;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** What a worker method takes and returns. */
final class Signature {

  private final List<Function<Job, Object>> parameters = new ArrayList<>();
  private @Nullable Class<? extends Record> record;

  /** Throws {@link IllegalArgumentException} if a worker cannot call the method. */
  Signature(Method method) {
    for (Class<?> type : method.getParameterTypes()) {
      parameters.add(parameter(type));
    }
    ResolvableType result = ResolvableType.forMethodReturnType(method);
    if (result.toClass() != void.class && !isPuttable(element(result).toClass())) {
      throw new IllegalArgumentException(
          "it returns "
              + result
              + ", which cannot be put: return nothing, a Tuple, a record, or a collection or Optional of those");
    }
  }

  private Function<Job, Object> parameter(Class<?> type) {
    if (type == Job.class) {
      return job -> job;
    } else if (type == Tuple.class) {
      return Job::tuple;
    } else if (type == Entry.class) {
      return Job::entry;
    } else if (!type.isRecord() || record != null) {
      throw new IllegalArgumentException(
          "nothing can be passed as its "
              + type.getSimpleName()
              + ": its parameters may be one record, Job, Tuple and Entry");
    }
    Class<? extends Record> bound = type.asSubclass(Record.class);
    record = bound;
    return job -> job.as(bound);
  }

  private static ResolvableType element(ResolvableType type) {
    return type.toClass() == Optional.class
        ? type.getGeneric()
        : Collection.class.isAssignableFrom(type.toClass())
            ? type.asCollection().getGeneric()
            : type;
  }

  private static boolean isPuttable(Class<?> type) {
    return type == Tuple.class
        || (Record.class.isAssignableFrom(type) && type != Entry.class)
        || (type.isInterface()
            && type.isSealed()
            && Stream.of(type.getPermittedSubclasses()).allMatch(Signature::isPuttable));
  }

  /** The template in JSON, which may be empty, narrowed to the kind of the record. */
  Template template(String json) {
    if (json.isBlank()) {
      if (record == null) {
        throw new IllegalArgumentException(
            "it does not say what to take: give it a template, or a record parameter");
      }
      return Template.of(record);
    }
    Template given = Template.parse(json);
    if (record == null || given.shape() == Template.Shape.POSITIONAL) {
      return given;
    }
    Map<String, Match> tags = new LinkedHashMap<>(Template.of(record).tags());
    tags.putAll(given.tags());
    return Template.of(tags);
  }

  Object[] arguments(Job job) {
    return parameters.stream().map(parameter -> parameter.apply(job)).toArray();
  }

  /** What the method's result puts. */
  static Stream<Tuple> tuples(@Nullable Object result) {
    if (result instanceof Collection<?> several) {
      return several.stream().flatMap(Signature::tuples);
    } else if (result instanceof Optional<?> optional) {
      return tuples(optional.orElse(null));
    } else if (result instanceof Record record) {
      return Stream.of(Tuple.of(record));
    }
    return Stream.ofNullable((Tuple) result);
  }
}
