package dev.braid.internal.flink.source;

import org.apache.flink.api.connector.source.SourceEvent;

/** The furthest event time that some lane has come to, which a silent lane on another task may have to follow. */
record FrontierNews(long time) implements SourceEvent {}
