package dev.braid.internal.mqtt;

import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of the properties, and how the simple ones are read. */
final class MqttProperties {
    private MqttProperties() {}

    static List<String> sharedAnd(List<String> own) {
        List<String> shared = List.of(
                "TOPIC",
                "SERVER",
                "QOS",
                "PROTOCOLVERSION",
                "CLIENTID",
                "USERNAME",
                "PASSWORD",
                "ROOTCAPATH",
                "CERTIFICATIONPATH",
                "PRIVATEKEYPATH",
                "INSECURESKIPVERIFY");
        return Stream.concat(own.stream(), shared.stream()).toList();
    }

    /** An empty value counts as none, as it does in eKuiper. */
    static Optional<String> given(Endpoint endpoint, String property) {
        return endpoint.property(property).filter(value -> !value.isEmpty());
    }

    /** The property's value, in lower case, which must be one of those allowed. */
    static String oneOf(Endpoint endpoint, String property, String usual, String... allowed) {
        String value = given(endpoint, property).orElse(usual);
        String folded = value.toLowerCase(Locale.ROOT);
        if (!List.of(allowed).contains(folded)) {
            throw invalid(property + " cannot be '" + value + "'.", "Use one of: " + String.join(", ", allowed) + ".");
        }
        return folded;
    }

    static MqttQos qos(Endpoint endpoint, int usual) {
        String code = oneOf(endpoint, "QOS", String.valueOf(usual), "0", "1", "2");
        return requireNonNull(MqttQos.fromCode(Integer.parseInt(code)));
    }

    static BraidException invalid(String problem, String fix) {
        return new BraidException(ErrorCode.INVALID_PROPERTY, problem, fix);
    }
}
