package dev.linden.internal.facts.datalog.plan;

import dev.linden.Symbol;
import dev.linden.internal.facts.datalog.step.EntityScan;
import dev.linden.internal.facts.datalog.step.Read;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Lookups;
import dev.linden.internal.facts.source.Source;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pattern whose attribute is a variable. That is a keyword, unless it is used as an entity. */
final class AnyAttribute extends Goal {

  private static final double SEEK = 200;
  private static final double NEXT = 15;
  private static final double ATTRIBUTES_OF_AN_ENTITY = 8;

  private final Lookups lookups;
  private final Source source;
  private final Term entity;
  private final Term name;
  private final Term value;
  private final double attributes;
  private double datoms = -1;

  AnyAttribute(Form form, Lookups lookups, List<Term> terms) {
    super(form, terms);
    this.lookups = lookups;
    this.source = lookups.source();
    this.entity = terms.get(Read.ENTITY);
    this.name = terms.get(Read.ATTRIBUTE);
    this.value = terms.get(Read.VALUE);
    this.attributes = Math.max(1, source.attributes().size());
    value.readFrom(source);
  }

  @Override
  Estimate estimate(Plan before) {
    BitSet bound = before.bound();
    double tried = name.isIn(bound) ? 1 : attributes;
    if (entity.isIn(bound)) {
      double found = name.isIn(bound) ? 1 : ATTRIBUTES_OF_AN_ENTITY;
      return new Estimate(value.isIn(bound) ? 0.5 : found, SEEK + NEXT * found);
    }
    if (datoms < 0) {
      datoms =
          source.attributes().stream()
              .mapToDouble(attribute -> (double) source.estimate(attribute, null, null))
              .sum();
    }
    boolean dated = terms.size() > Read.TRANSACTION && terms.get(Read.TRANSACTION).isIn(bound);
    double all = datoms * tried / attributes * (dated ? 0.01 : 1);
    double found = value.isIn(bound) ? Math.sqrt(all) : all;
    return new Estimate(found, SEEK * tried + NEXT * found);
  }

  private boolean readsEntity(Site site) {
    return site.knows(entity)
        && !site.knows(name)
        && name.entityOf == null
        && !value.crossesOrigins();
  }

  @Override
  Step compile(Site site) {
    if (readsEntity(site)) {
      return new EntityScan(
          source, entity.slot, site.targets(terms, place -> place == Read.ENTITY), site.meter());
    }
    Site named = site.given(Bits.with(site.before().bound(), name.slot), site.live());
    Lookups names = Objects.requireNonNullElse(name.entityOf, lookups);
    boolean given = site.knows(name);
    return new Step() {
      private final Map<Attribute, Step> readers = new HashMap<>();
      private final Map<Attribute, @Nullable Object> spellings = new HashMap<>();

      @Override
      public boolean run(@Nullable Object[] row) {
        if (given) {
          Attribute attribute = attribute(source, names, row[name.slot]);
          return attribute == null || read(attribute, row);
        }
        for (Attribute attribute : source.attributes()) {
          row[name.slot] =
              spellings.computeIfAbsent(
                  attribute, unused -> name.resolveAll(attribute.name()).get(0));
          if (!read(attribute, row)) {
            return false;
          }
        }
        return true;
      }

      private boolean read(Attribute attribute, @Nullable Object[] row) {
        site.meter().step();
        return (attribute.ref() && value.crossesOrigins())
            || readers.computeIfAbsent(attribute, this::reader).run(row);
      }

      private Step reader(Attribute attribute) {
        Step reader = new Pattern(form, source, attribute, terms).compile(named);
        reader.then(exit());
        return reader;
      }
    };
  }

  /** The attribute that a keyword names, or an entity among {@code names} stands for. */
  static @Nullable Attribute attribute(Source source, Lookups names, @Nullable Object given) {
    Object name = given instanceof Long number ? names.ident(number) : given;
    return name instanceof Symbol keyword ? source.attribute(keyword) : null;
  }

  @Override
  String method(Site site) {
    return readsEntity(site)
        ? "all of one entity"
        : site.knows(name) ? "by attribute" : "each attribute";
  }

  @Override
  void declare(Uniqueness uniqueness) {
    Pattern.declareDatom(source, terms, uniqueness);
  }
}
