package dev.linden.internal.facts.index;

import static dev.linden.internal.facts.content.CborReader.as;
import static dev.linden.internal.facts.index.SegmentFormat.parts;

import dev.linden.Symbol;
import dev.linden.internal.facts.content.Cbor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Root} as content. Its version covers the segments under it too. */
final class RootFormat {

  private static final long VERSION = 1;

  private RootFormat() {}

  static byte[] encode(Root root) {
    List<Object> attributes = new ArrayList<>();
    for (Census census : root.censuses()) {
      Symbol name = root.dictionary().name(attributes.size());
      attributes.add(List.of(name, census.datoms(), census.entities(), census.values()));
    }
    List<?> trees =
        root.indexes().stream()
            .map(index -> Arrays.asList(value(index.live()), value(index.past())))
            .toList();
    return Cbor.encode(
        Map.of("indexes", VERSION, "t", root.t(), "attributes", attributes, "trees", trees));
  }

  static Root decode(byte[] bytes, Segments segments) {
    Map<?, ?> root = as(Map.class, Cbor.decode(bytes));
    if (!(root.get("indexes") instanceof Long version)) {
      throw new IllegalArgumentException("it is not the root of any indexes");
    } else if (version != VERSION) {
      throw new IllegalArgumentException(
          "these indexes are in format %d, and this Linden reads format %d: upgrade it"
              .formatted(version, VERSION));
    }
    List<Symbol> names = new ArrayList<>();
    List<Census> censuses = new ArrayList<>();
    for (Object attribute : as(List.class, root.get("attributes"))) {
      List<?> parts = parts(attribute, 4);
      names.add(as(Symbol.class, parts.get(0)));
      censuses.add(new Census(number(parts, 1), number(parts, 2), number(parts, 3)));
    }
    List<?> trees = parts(root.get("trees"), Sort.values().length);
    List<Index> indexes = new ArrayList<>();
    for (Sort sort : Sort.values()) {
      List<?> pair = parts(trees.get(indexes.size()), 2);
      indexes.add(new Index(tree(sort, pair.get(0), segments), tree(sort, pair.get(1), segments)));
    }
    return new Root(as(Long.class, root.get("t")), new Dictionary(names), censuses, indexes);
  }

  private static long number(List<?> parts, int place) {
    return as(Long.class, parts.get(place));
  }

  private static @Nullable Object value(Tree tree) {
    Link root = tree.root();
    return root == null ? null : SegmentFormat.value(root);
  }

  private static Tree tree(Sort sort, @Nullable Object value, Segments segments) {
    return new Tree(sort, value == null ? null : SegmentFormat.link(value), segments);
  }
}
