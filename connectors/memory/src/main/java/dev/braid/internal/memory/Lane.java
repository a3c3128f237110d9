package dev.braid.internal.memory;

/**
 * One query that writes to memory topics.
 *
 * @param number from 1, in the order in which writers started
 * @param name as positions show it
 * @param topics all that it may write to
 */
record Lane(int number, String name, TopicFilter topics) {}
