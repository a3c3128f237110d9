/**
 * The Java API. A {@link dev.braid.streams.StreamsBuilder} builds a {@link dev.braid.streams.Topology}, and a {@link
 * dev.braid.streams.Job} runs it. Where Kafka Streams has the same thing, it has the same name here.
 */
package dev.braid.streams;
