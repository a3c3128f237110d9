package dev.braid.internal.runtime.source;

/**
 * A lane that has had no record.
 *
 * @param since by the wall clock
 */
public record Silence(String laneName, long since) {}
