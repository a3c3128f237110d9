package dev.braid.streams.test;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record that a sink was given. It keeps nothing else.
 *
 * @param time its event time or time of arrival; null if it has neither
 */
public record TestRecord<K, V>(K key, V value, @Nullable Instant time) {}
