package dev.linden.internal.server.board.figure;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps pages quick however large the space. A question gets a moment on its asker's thread. If
 * that is too little, it moves to the background threads that all viewers share, and askers get its
 * latest answer at once. Thread-safe.
 */
public final class Glances implements AutoCloseable {

  private static final int REMEMBERED = 256;

  private final Lanes lanes = new Lanes();
  private final Map<Object, Question<?>> questions = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * Reads a space. When its thread is interrupted, it throws, or returns a {@link Partial} answer
   * or a whole one.
   */
  public interface Look<T> {
    T after(@Nullable T previous);
  }

  /**
   * The latest answer.
   *
   * @param key equal only for the same look, by viewers who may see the same
   */
  public <T> Glance<T> at(Object key, Asker asker, Look<T> look) {
    return this.<T>question(key).ask(asker, look);
  }

  /** Someone has changed a space, and expects to see it. */
  public synchronized void changed() {
    questions.values().forEach(Question::doubt);
  }

  @SuppressWarnings("unchecked") // A key stands for one look, and so for one type.
  private synchronized <T> Question<T> question(Object key) {
    Question<?> question = questions.computeIfAbsent(key, unused -> new Question<T>(lanes));
    if (questions.size() > REMEMBERED) {
      questions.remove(questions.keySet().iterator().next());
    }
    return (Question<T>) question;
  }

  @Override
  public void close() {
    lanes.stop();
  }
}
