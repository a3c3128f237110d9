package dev.braid.internal.formats.journal;

/**
 * A place between two frames.
 *
 * @param number that of the next entry, from 1
 * @param offset in the segment that holds the entry before it. If a segment starts with the next, that counts instead
 */
record Position(long number, long offset) {}
