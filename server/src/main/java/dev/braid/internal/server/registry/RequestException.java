package dev.braid.internal.server.registry;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.internal.core.text.Spelling;
import java.util.Collection;
import java.util.function.Supplier;

/** A request that is refused, with the status and the error code that eKuiper gives for the like. */
public final class RequestException extends RuntimeException {
    public static final int GENERAL = 1000;
    public static final int NOT_FOUND = 1002;
    public static final int PLAN = 2101;
    public static final int STREAM = 3000;

    private static final long serialVersionUID = 1;

    private final int status;
    private final int code;

    public RequestException(int status, int code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public static RequestException invalid(String message) {
        return new RequestException(400, GENERAL, message);
    }

    public static RequestException notFound(String kind, String name, Collection<String> names) {
        String near = Spelling.closest(name, names)
                .map(other -> " Did you mean '" + other + "'?")
                .orElse("");
        return new RequestException(404, NOT_FOUND, kind + " " + name + " is not found." + near);
    }

    /** Runs a check, whose refusal gets this code and starts with what was being checked. */
    public static <T> T checking(int code, String subject, Supplier<T> check) {
        try {
            return check.get();
        } catch (BraidException e) {
            String message = requireNonNull(e.getMessage());
            boolean namesIt = message.regionMatches(true, 0, subject + ":", 0, subject.length() + 1);
            RequestException refusal = new RequestException(
                    400, code, subject + (namesIt ? message.substring(subject.length()) : ": " + message));
            refusal.initCause(e);
            throw refusal;
        }
    }

    public int status() {
        return status;
    }

    public int code() {
        return code;
    }
}
