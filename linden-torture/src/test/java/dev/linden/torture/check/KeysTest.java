package dev.linden.torture.check;

import dev.linden.Put;
import dev.linden.torture.history.Item;
import dev.linden.torture.history.Kind;
import dev.linden.torture.history.Outcome;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class KeysTest extends RuleTest {

  private final Item first = script.item(Kind.KEYED);
  private final Item second = script.item(Kind.KEYED);
  private final UUID id = new UUID(0, 1);

  @Override
  Rule rule() {
    return new Keys();
  }

  @Test
  void aDuplicateOfAPutInDoubtIsSound() {
    script.put(Outcome.UNKNOWN, first);
    script.offer(second, new Put(id, true));
    script.finish(first);
    assertSound();
  }

  @Test
  void catchesTwoTuplesWithOneKey() {
    script.put(Outcome.UNKNOWN, first);
    script.finish(first);
    script.offer(second, new Put(id, false));
    script.finish(second);
    assertBroken("let in 2 tuples");
  }

  @Test
  void catchesADuplicateOfNothing() {
    script.enlisted().put(Outcome.REFUSED, first);
    script.offer(second, new Put(id, true));
    assertBroken("no tuple has it");
  }

  @Test
  void catchesADuplicateWithAnotherId() {
    script.offer(first, new Put(id, false));
    script.offer(second, new Put(new UUID(0, 2), true));
    script.finish(first);
    assertBroken("different ids");
  }

  @Test
  void catchesAPutThatWasCalledItsOwnDuplicate() {
    script.offer(first, new Put(id, true));
    script.finish(first);
    assertBroken("which put was the duplicate");
  }
}
