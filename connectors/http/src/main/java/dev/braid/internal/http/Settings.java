package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Numbers;
import java.time.Duration;
import java.util.Optional;

/** Reads an endpoint's properties, and says which is wrong. */
final class Settings {
    private final Endpoint endpoint;

    Settings(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    String name() {
        return endpoint.name();
    }

    Optional<String> text(String property) {
        return endpoint.property(property);
    }

    String required(String property, String example) {
        return text(property)
                .filter(value -> !value.isBlank())
                .orElseThrow(
                        () -> invalid(property, "is missing", "Give it, as in " + property + "=\"" + example + "\"."));
    }

    /** One of the choices, as they spell it. The first is the default. */
    String choice(String property, String... choices) {
        String value = text(property).orElse(choices[0]);
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(value)) {
                return choice;
            }
        }
        throw invalid(property, "cannot be '" + value + "'", "Use one of: " + String.join(", ", choices) + ".");
    }

    boolean flag(String property) {
        return choice(property, "false", "true").equals("true");
    }

    int number(String property, int standard, int most) {
        String value = text(property).orElse(String.valueOf(standard));
        if (!(Numbers.spelledBy(value) instanceof Long number) || number < 1 || number > most) {
            throw invalid(property, "cannot be '" + value + "'", "Give a whole number from 1 to " + most + ".");
        }
        return number.intValue();
    }

    /** A bare number is milliseconds. */
    Duration duration(String property, String standard) {
        String value = text(property).orElse(standard);
        long nanos = Durations.parse(Numbers.spelledBy(value) == null ? value : value + "ms")
                .orElse(0);
        if (nanos < Times.NANOS_PER_MILLI) {
            throw invalid(
                    property,
                    "cannot be '" + value + "'",
                    "Give a duration of at least 1ms, such as " + standard + ".");
        }
        return Duration.ofNanos(nanos);
    }

    BraidException invalid(String property, String problem, String fix) {
        return new BraidException(
                ErrorCode.INVALID_PROPERTY, "The " + property + " of '" + name() + "' " + problem + ".", fix);
    }
}
