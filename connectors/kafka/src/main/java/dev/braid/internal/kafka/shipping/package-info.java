/** How Kafka's serdes reach the tasks of a cluster. */
package dev.braid.internal.kafka.shipping;
