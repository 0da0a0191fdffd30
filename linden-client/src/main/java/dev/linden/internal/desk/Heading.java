package dev.linden.internal.desk;

import java.util.List;
import java.util.Map;

/**
 * What an answer has besides its rows.
 *
 * @param t for each source that is one stream, the last transaction that the query saw
 * @param more whether the question's limit left rows out
 * @param notes what may explain a surprising answer
 */
public record Heading(
    List<String> columns, Map<String, Long> t, boolean more, List<String> notes) {}
