package dev.braid.internal.kafka;

import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.EndpointSettings;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the properties that sources and sinks share. */
final class KafkaProperties {
    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}");

    private KafkaProperties() {}

    static List<String> sharedAnd(List<String> own) {
        List<String> shared = List.of(
                "TOPIC",
                "BROKERS",
                "SASLAUTHTYPE",
                "SASLUSERNAME",
                "PASSWORD",
                "ROOTCAPATH",
                "CERTIFICATIONPATH",
                "PRIVATEKEYPATH",
                "INSECURESKIPVERIFY");
        return Stream.concat(own.stream(), shared.stream()).toList();
    }

    /** Whether it goes to the Kafka client as it is. Only two of the client's names have no dot. */
    static boolean isOfClient(String property) {
        return property.contains(".") || property.equals("ACKS") || property.equals("RETRIES");
    }

    static boolean isTopicName(String text) {
        return TOPIC.matcher(text).matches();
    }

    static BraidException notATopic(EndpointSettings settings, String property, String text) {
        return settings.invalid(
                property,
                "cannot be '" + text + "'",
                "Name one topic, in letters, digits, dots, dashes and underscores.");
    }
}
