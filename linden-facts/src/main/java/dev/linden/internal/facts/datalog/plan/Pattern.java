package dev.linden.internal.facts.datalog.plan;

import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.datalog.step.EntitySeek;
import dev.linden.internal.facts.datalog.step.RangeScan;
import dev.linden.internal.facts.datalog.step.Read;
import dev.linden.internal.facts.datalog.step.Scan;
import dev.linden.internal.facts.datalog.step.Step;
import dev.linden.internal.facts.datalog.step.Target;
import dev.linden.internal.facts.datalog.step.TransactionScan;
import dev.linden.internal.facts.datalog.step.ValueSeek;
import dev.linden.internal.facts.edn.Form;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Source;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A pattern of one known attribute: chooses how to read it. */
final class Pattern extends Goal {

  private static final double NEXT = 12;
  private static final double NEAR_SEEK = 20;
  private static final double FAR_SEEK = 80;

  /** An attribute with more datoms than this is taken not to fit in memory. */
  private static final double LARGE = 300_000;

  private static final double FETCHING_SEEK = 3_000;

  /** Past so many transactions, one pass over the attribute is likely to be cheaper. */
  private static final int FEW_TRANSACTIONS = 16;

  private enum Access {
    BY_ENTITY,
    BY_VALUE,
    RANGE,
    BY_TRANSACTION,
    SCAN,
    HASH_JOIN
  }

  final Range range;
  private final Source source;
  private final Attribute attribute;
  private final Term entity;
  private final Term value;
  private final double datoms;
  private final double entities;
  private final double values;
  private double matching = -1;

  /**
   * @param terms at least three; in a history at least five, so that they tell its datoms apart
   */
  Pattern(Form form, Source source, Attribute attribute, List<Term> terms) {
    super(form, terms);
    this.source = source;
    this.attribute = attribute;
    this.entity = terms.get(Read.ENTITY);
    this.value = terms.get(Read.VALUE);
    this.range = new Range(value);
    this.datoms = Math.max(1, source.estimate(attribute, null, null));
    this.entities = Math.max(1, source.distinctEntities(attribute));
    this.values = Math.max(1, source.distinctValues(attribute));
  }

  private Access access(BitSet bound) {
    if (entity.isIn(bound)) {
      return Access.BY_ENTITY;
    } else if (value.isIn(bound)) {
      return Access.BY_VALUE;
    } else if (!range.usable(bound).isEmpty()) {
      return Access.RANGE;
    } else if (terms.size() > Read.TRANSACTION && terms.get(Read.TRANSACTION).isIn(bound)) {
      return Access.BY_TRANSACTION;
    }
    return mayHash(bound) ? Access.HASH_JOIN : Access.SCAN;
  }

  private boolean mayHash(BitSet bound) {
    return datoms < LARGE
        && terms.subList(Read.TRANSACTION, terms.size()).stream()
            .anyMatch(term -> bound.get(term.slot));
  }

  /** How many datoms have a value that the query's constants allow. */
  private double matching() {
    if (matching < 0) {
      Object low = value.constant ? value.value : range.constant(false);
      Object high = value.constant ? value.value : range.constant(true);
      matching =
          low == null && high == null
              ? datoms
              : Math.max(0.1, (double) source.estimate(attribute, low, high));
    }
    return matching;
  }

  @Override
  Estimate estimate(Plan before) {
    BitSet bound = before.bound();
    double found = bound.get(value.slot) ? datoms / values : matching();
    double share = 1;
    for (int place = Read.TRANSACTION; place < terms.size(); place++) {
      share *= !terms.get(place).isIn(bound) ? 1 : place == Read.ADDED ? 0.5 : 0.01;
    }
    double seek = datoms > LARGE ? FETCHING_SEEK : FAR_SEEK;
    return switch (access(bound)) {
      case BY_ENTITY ->
          new Estimate(
              0.95 * share * found / entities,
              (entity.constant || entity.equals(before.order()) ? NEAR_SEEK : seek)
                  + NEXT * (value.isIn(bound) ? 1 : datoms / entities));
      case BY_VALUE ->
          new Estimate(
              share * found,
              (value.equals(before.order()) ? NEAR_SEEK : seek) + NEXT * found,
              entity);
      case RANGE -> {
        double within = found * range.shareOfVariables(bound);
        yield new Estimate(share * within, seek + NEXT * within, value);
      }
      case BY_TRANSACTION -> new Estimate(share * found, 10 * seek + NEXT * share * datoms);
      case SCAN -> new Estimate(share * datoms, FAR_SEEK + NEXT * datoms, entity);
      case HASH_JOIN ->
          new Estimate(
              share * found, FAR_SEEK * (1 + datoms / (1 + before.rows())) + NEXT * share * datoms);
    };
  }

  @Override
  Step compile(Site site) {
    BitSet bound = site.before().bound();
    Target[] targets = site.targets(terms, place -> place <= Read.VALUE);
    Meter meter = site.meter();
    return switch (access(bound)) {
      case BY_ENTITY ->
          new EntitySeek(
              source.byEntity(attribute),
              entity.slot,
              site.knows(value) ? value.slot : -1,
              hasOneValue(),
              targets,
              meter);
      case BY_VALUE -> new ValueSeek(source.byValue(attribute), value.slot, targets, meter);
      case RANGE ->
          new RangeScan(
              source.byValue(attribute),
              range.end(false, bound),
              range.end(true, bound),
              targets,
              meter);
      case SCAN ->
          scansByValue(site)
              ? new Scan(source.byValue(attribute), true, targets, meter)
              : new Scan(source.byEntity(attribute), false, targets, meter);
      case BY_TRANSACTION -> {
        Step scan =
            new TransactionScan(
                source, attribute, terms.get(Read.TRANSACTION).slot, targets, meter);
        yield mayHash(bound) ? Step.switching(scan, FEW_TRANSACTIONS, hashJoin(site)) : scan;
      }
      case HASH_JOIN -> hashJoin(site);
    };
  }

  private Step hashJoin(Site site) {
    Target[] targets =
        site.given(new BitSet(), variables).targets(terms, place -> place <= Read.VALUE);
    targets[Read.ATTRIBUTE] = Target.NONE;
    return site.joinOnce(terms, new Scan(source.byEntity(attribute), false, targets, site.meter()));
  }

  /** If only values are needed, then in their order the repeats among them come together. */
  private boolean scansByValue(Site site) {
    return site.live().get(value.slot) && !site.live().get(entity.slot);
  }

  private boolean hasOneValue() {
    return !attribute.many() && !source.isHistory();
  }

  @Override
  String method(Site site) {
    return access(site.before().bound()) == Access.BY_ENTITY && entity.equals(site.before().order())
        ? "merge by entity"
        : access(site.before().bound()).name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  @Override
  boolean isSingle(BitSet bound) {
    return !source.isHistory()
        && (entity.isIn(bound)
            ? !attribute.many() || value.isIn(bound)
            : value.isIn(bound) && attribute.unique());
  }

  @Override
  void declare(Uniqueness uniqueness) {
    declareDatom(source, terms, uniqueness);
    if (hasOneValue()) {
      uniqueness.fixes(List.of(entity), List.of(value));
    }
    if (attribute.unique() && !source.isHistory()) {
      uniqueness.fixes(List.of(value), List.of(entity));
    }
  }

  static void declareDatom(Source source, List<Term> terms, Uniqueness uniqueness) {
    int identifying = source.isHistory() ? Read.PROVENANCE : Read.TRANSACTION;
    if (terms.size() > identifying) {
      uniqueness.fixes(terms.subList(0, identifying), terms);
    }
  }

  @Override
  @Nullable Term order(Site site) {
    return switch (access(site.before().bound())) {
      case BY_ENTITY -> isSingle(site.before().bound()) || site.knows(value) ? null : value;
      case BY_VALUE -> attribute.unique() ? null : entity;
      case RANGE -> value;
      case SCAN -> scansByValue(site) ? value : entity;
      case BY_TRANSACTION, HASH_JOIN -> null;
    };
  }

  @Override
  @Nullable Term scatters(BitSet bound) {
    Term key = entity.isIn(bound) ? entity : value;
    return datoms > LARGE && bound.get(key.slot) ? key : null;
  }

  @Override
  List<Comparison> absorbs(Plan before) {
    return access(before.bound()) == Access.RANGE ? range.usable(before.bound()) : List.of();
  }

  @Override
  double distinct(BitSet some) {
    return some.cardinality() > 1
        ? datoms
        : some.get(value.slot) ? values : some.get(entity.slot) ? entities : datoms;
  }
}
