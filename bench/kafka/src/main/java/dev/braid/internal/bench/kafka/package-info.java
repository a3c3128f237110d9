/** The benchmark from topic to topic, behind {@code bench/run-kafka}. The broker and each engine are processes. */
package dev.braid.internal.bench.kafka;
