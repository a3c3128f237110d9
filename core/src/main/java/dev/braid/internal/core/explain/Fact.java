package dev.braid.internal.core.explain;

/** One line about a step, under a topic of one word. */
record Fact(String topic, String text) {}
