/** What the Java API finds when a topic is given by its name alone. */
package dev.braid.internal.kafka.defaults;
