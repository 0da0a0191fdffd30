package dev.linden.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Event;
import dev.linden.StoreException;
import dev.linden.internal.store.ForwardingStore;
import dev.linden.internal.store.Store;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PatientStoreTest {

  @Test
  void interruptedReaderGetsItsAnswerAndKeepsItsFlag() {
    Store busyPool =
        new ForwardingStore(null) {
          @Override
          public Map<Event, Long> endings() {
            if (Thread.currentThread().isInterrupted()) {
              throw StoreException.passing("interrupted during connection acquisition", null);
            }
            return Map.of(Event.DONE, 1L);
          }
        };

    Thread.currentThread().interrupt();
    Map<Event, Long> endings = new PatientStore(busyPool).endings();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(endings).containsEntry(Event.DONE, 1L);
  }
}
