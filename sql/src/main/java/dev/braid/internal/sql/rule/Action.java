package dev.braid.internal.sql.rule;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a rule's results go.
 *
 * @param type the sink's, in lower case
 * @param properties as the JSON gives them
 */
public record Action(String type, Map<String, @Nullable Object> properties) {}
