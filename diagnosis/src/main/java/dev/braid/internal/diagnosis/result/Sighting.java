package dev.braid.internal.diagnosis.result;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record at a step.
 *
 * @param input its input's alias
 * @param time null if it has none
 * @param key the value of each part
 */
public record Sighting(
        String input, String position, @Nullable Instant time, List<@Nullable Object> key) {}
