package dev.braid.kafka;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.typed.Codec;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Reads a job's properties as Kafka Streams would. Those that only Kafka Streams has a use for are ignored. */
record JobSettings(Map<String, Object> all) {
    private static final String RESET = "AUTO.OFFSET.RESET";

    /** The {@code WITH} list of a source. */
    Map<String, String> ofSource(String topic) {
        Map<String, String> properties = of(topic, ConsumerConfig.configNames(), "consumer.", "main.consumer.");
        // The connector commits for itself, in the application's name, and is a member in its own way.
        properties.remove("ENABLE.AUTO.COMMIT");
        properties.remove("GROUP.ID");
        properties.remove("GROUP.INSTANCE.ID");
        properties.remove("GROUP.PROTOCOL");
        Object application = all.get(StreamsConfig.APPLICATION_ID_CONFIG);
        if (application != null) {
            properties.put("GROUPID", text(application));
        }
        String start = properties.remove(RESET);
        if (start != null) {
            properties.put("START", start);
        }
        return properties;
    }

    /** The {@code WITH} list of a sink. */
    Map<String, String> ofSink(String topic) {
        return of(topic, ProducerConfig.configNames(), "producer.");
    }

    /** The given serde, else the default. With neither it is a codec that fails if it is used, which it may never be. */
    <T> Codec<T> codec(@Nullable Serde<T> given, String topic, boolean isKey) {
        if (given != null) {
            return new SerdeCodec<>(given, topic);
        }
        String property =
                isKey ? StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG : StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG;
        @SuppressWarnings("unchecked") // As in Kafka Streams, the default is trusted to suit.
        Serde<T> standard = instance(property, Serde.class);
        if (standard == null) {
            return new Missing<>(topic, isKey, property);
        }
        standard.configure(all, isKey);
        return new SerdeCodec<>(standard, topic);
    }

    @Nullable
    TimestampExtractor extractor() {
        TimestampExtractor extractor =
                instance(StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG, TimestampExtractor.class);
        if (extractor instanceof Configurable configurable) {
            configurable.configure(all);
        }
        return extractor;
    }

    private Map<String, String> of(String topic, Set<String> clientNames, String... prefixes) {
        Map<String, String> properties = new HashMap<>(Map.of("TYPE", "kafka", "TOPIC", topic, "FORMAT", "binary"));
        all.forEach((name, value) -> {
            if (clientNames.contains(name)) {
                properties.put(name.toUpperCase(Locale.ROOT), text(value));
            }
        });
        for (String prefix : prefixes) {
            all.forEach((name, value) -> {
                if (name.startsWith(prefix)) {
                    properties.put(name.substring(prefix.length()).toUpperCase(Locale.ROOT), text(value));
                }
            });
        }
        return properties;
    }

    private <T> @Nullable T instance(String property, Class<T> kind) {
        Object value = all.get(property);
        if (value == null) {
            return null;
        }
        try {
            return value instanceof Class<?> type
                    ? Utils.newInstance(type.asSubclass(kind))
                    : Utils.newInstance(text(value).strip(), kind);
        } catch (ClassNotFoundException | RuntimeException e) {
            throw invalid(
                            property,
                            "cannot be '" + text(value) + "'",
                            "Name a public class that implements " + kind.getName() + ".")
                    .causedBy(e);
        }
    }

    private static String text(Object value) {
        if (value instanceof Collection<?> values) {
            return values.stream().map(JobSettings::text).collect(Collectors.joining(","));
        }
        if (value instanceof Password password) {
            return password.value();
        }
        return value instanceof Class<?> type ? type.getName() : value.toString();
    }

    private static BraidException invalid(String property, String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, "The job's " + property + " " + problem + ".", fix);
    }

    private record Missing<T>(String topic, boolean isKey, String property) implements Codec<T> {
        @Override
        public byte[] encode(T object) {
            throw error("Produced.with");
        }

        @Override
        public T decode(byte[] bytes) {
            throw error("Consumed.with");
        }

        private BraidException error(String method) {
            return new BraidException(
                    ErrorCode.MISSING_SETTING,
                    "There is no serde for the " + (isKey ? "keys" : "values") + " of '" + topic + "'.",
                    "Give one with " + method + ", or as " + property + " in the job's properties.");
        }
    }
}
