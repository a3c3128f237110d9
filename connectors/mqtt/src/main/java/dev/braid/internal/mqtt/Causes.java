package dev.braid.internal.mqtt;

import static java.util.Objects.requireNonNullElse;

import com.hivemq.client.mqtt.exceptions.ConnectionClosedException;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3SubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5DisconnectException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubRecException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Locale;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Reads the library's exceptions: what went wrong, and whether trying again can help. */
final class Causes {
    /** A failure that will not pass by itself. The problem is a phrase that follows the broker's name. */
    record Refusal(String problem, String fix) {}

    private Causes() {}

    /** Why the broker will never take this connection; nothing if it may only be down or busy. */
    static @Nullable Refusal refusalOfConnection(Throwable failure) {
        if (failure instanceof Mqtt3ConnAckException || failure instanceof Mqtt5ConnAckException) {
            return refusalFor(reason(failure));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                return new Refusal(
                        "has a certificate that is not trusted (" + reason(cause) + ")",
                        "Give its authority in ROOTCAPATH, and in SERVER a host name that the certificate has.");
            }
            // Java has no type for an alert. These are the ones that are about the client's certificate.
            if (cause instanceof SSLHandshakeException
                    && String.valueOf(cause.getMessage()).matches(".*fatal alert: .*(certificate|unknown_ca).*")) {
                return new Refusal(
                        "refused the client's certificate (" + reason(cause) + ")",
                        "Check CERTIFICATIONPATH and PRIVATEKEYPATH.");
            }
        }
        return null;
    }

    static boolean isRefusedSubscription(Throwable failure) {
        return failure instanceof Mqtt3SubAckException || failure instanceof Mqtt5SubAckException;
    }

    /** A short phrase: the broker's own reason code, else what the first cause says. */
    static String reason(Throwable failure) {
        if (failure instanceof Mqtt3ConnAckException refused) {
            return words(refused.getMqttMessage().getReturnCode());
        }
        if (failure instanceof Mqtt5ConnAckException refused) {
            return words(refused.getMqttMessage().getReasonCode());
        }
        if (failure instanceof Mqtt5DisconnectException ended && ended.getCause() == null) {
            return words(ended.getMqttMessage().getReasonCode());
        }
        if (failure instanceof Mqtt5PubAckException refused) {
            return words(refused.getMqttMessage().getReasonCode());
        }
        if (failure instanceof Mqtt5PubRecException refused) {
            return words(refused.getMqttMessage().getReasonCode());
        }
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        if (failure instanceof ConnectionClosedException) {
            return "the connection was closed";
        }
        Throwable cause = failure.getCause();
        if (cause != null) {
            return reason(cause);
        }
        return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName())
                .replaceFirst("\\.$", "");
    }

    private static @Nullable Refusal refusalFor(String reason) {
        String fix = switch (reason) {
            case "bad user name or password", "not authorized", "banned", "bad authentication method" ->
                "Check USERNAME and PASSWORD.";
            case "identifier rejected", "client identifier not valid" -> "Give a CLIENTID that it allows.";
            case "unsupported protocol version" -> "Try the other PROTOCOLVERSION.";
            default -> null;
        };
        return fix == null ? null : new Refusal("refused the connection (" + reason + ")", fix);
    }

    private static String words(Enum<?> code) {
        return code.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
