/** Kafka topics as sources, tables and sinks. */
package dev.braid.internal.kafka;
