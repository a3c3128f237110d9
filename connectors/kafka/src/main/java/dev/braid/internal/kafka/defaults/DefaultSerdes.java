package dev.braid.internal.kafka.defaults;

import dev.braid.kafka.Consumed;
import dev.braid.kafka.Produced;
import dev.braid.typed.Consuming;
import dev.braid.typed.Producing;
import dev.braid.typed.TopicDefaults;

/** Makes such a topic a Kafka topic, with the job's default serdes. */
public final class DefaultSerdes implements TopicDefaults {
    @Override
    public Consuming<Object, Object> consuming() {
        return Consumed.with(null, null);
    }

    @Override
    public Producing<Object, Object> producing() {
        return Produced.with(null, null);
    }
}
