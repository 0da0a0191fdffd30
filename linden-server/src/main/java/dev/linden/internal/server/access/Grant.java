package dev.linden.internal.server.access;

import dev.linden.Template;
import dev.linden.internal.json.Words;
import dev.linden.internal.value.Text;
import java.util.List;

/** The right to use one verb on the matches of one template. */
public record Grant(Verb verb, Template template) {

  public Grant {
    if ((verb == Verb.IMPERSONATE || verb == Verb.EVAL) && !template.equals(Template.any())) {
      throw new IllegalArgumentException(verb + " takes no template");
    } else if (verb.isOnStreams()) {
      StreamGrants.check(verb, template);
    }
  }

  /** On every tuple. */
  public static Grant of(Verb verb) {
    return new Grant(verb, Template.any());
  }

  /**
   * Reads {@code VERB}, or {@code VERB:TEMPLATE} with JSON or one {@code name=value} word. A verb
   * on streams also takes a name, or a pattern.
   */
  public static Grant parse(String text) {
    String[] parts = text.split(":", 2);
    for (Verb verb : Verb.values()) {
      if (verb.toString().equals(parts[0])) {
        return parts.length == 1 ? of(verb) : new Grant(verb, template(verb, parts[1]));
      }
    }
    throw new IllegalArgumentException(
        Text.quoted(parts[0])
            + " is not a verb: use put, read, take, eval, host, compute, query, transact, admin or impersonate, as in take:kind=draft");
  }

  private static Template template(Verb verb, String text) {
    return verb.isOnStreams() ? StreamGrants.parse(text) : Words.template(List.of(text));
  }

  /** What {@link #parse} reads. */
  @Override
  public String toString() {
    return template.equals(Template.any()) ? verb.toString() : verb + ":" + template;
  }
}
