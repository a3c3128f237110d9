/** The parts of the Java API that need Kafka's own types, under the names that Kafka Streams gives them. */
package dev.braid.kafka;
