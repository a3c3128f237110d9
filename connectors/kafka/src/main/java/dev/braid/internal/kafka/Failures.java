package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Words the client's exceptions. */
final class Failures {
    private Failures() {}

    /** The innermost reason, as a phrase. */
    static String why(Throwable failure) {
        String reason = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            reason = requireNonNullElse(cause.getMessage(), reason);
        }
        return reason.strip().replaceFirst("\\.+$", "");
    }

    /** The subject is what was asked for, such as "the topic 'orders'". */
    static BraidException of(ClientSettings client, ErrorCode code, String subject, Throwable failure) {
        String kafka = "Kafka at " + client.brokers();
        String name = "'" + client.endpointName() + "'";
        String problem = name + " cannot use " + subject + " of " + kafka + ": " + why(failure) + ".";
        String fix = "";
        if (failure instanceof TimeoutException) {
            problem = name + " had no answer from " + kafka + " about " + subject + ".";
            fix =
                    "Check BROKERS (bootstrap.servers), that the addresses which they advertise can be reached, and whether they want TLS or SASL.";
        } else if (failure instanceof SslAuthenticationException) {
            problem = name + " could not set up TLS with " + kafka + ": " + why(failure) + ".";
            fix = "Check ROOTCAPATH or the ssl properties.";
        } else if (failure instanceof AuthenticationException) {
            problem = kafka + " refused the login of " + name + ": " + why(failure) + ".";
            fix = "Check the user name, the password and the SASL mechanism.";
        } else if (failure instanceof AuthorizationException) {
            fix = "Ask for access to it.";
        }
        return new BraidException(code, problem, fix).causedBy(failure);
    }

    /** Why a record is set aside, as a phrase. */
    static String refusal(Exception problem) {
        return "Kafka refused it: " + why(problem);
    }

    static boolean isAboutAccess(Throwable failure) {
        return hasCause(failure, AuthenticationException.class, AuthorizationException.class);
    }

    static boolean mayPass(Throwable failure) {
        return hasCause(failure, RetriableException.class);
    }

    /** Whether it, or anything that led to it, is of one of these kinds. */
    static boolean hasCause(Throwable failure, Class<?>... kinds) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> Arrays.stream(kinds).anyMatch(kind -> kind.isInstance(cause)));
    }
}
