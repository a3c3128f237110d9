package dev.braid.error;

import org.jspecify.annotations.Nullable;

/** An error that a user can act on: it says where, what is wrong and what to do. */
public final class BraidException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final transient @Nullable Place place;
    private final String problem;
    private final String fix;

    /** Both {@code problem} and {@code fix} are whole sentences. */
    public BraidException(ErrorCode code, @Nullable Place place, String problem, String fix) {
        super((place == null ? "" : place + " ") + code + ": " + problem + (fix.isEmpty() ? "" : " " + fix));
        this.code = code;
        this.place = place;
        this.problem = problem;
        this.fix = fix;
    }

    public BraidException(ErrorCode code, String problem, String fix) {
        this(code, null, problem, fix);
    }

    public ErrorCode code() {
        return code;
    }

    /** What is wrong, without what to do. */
    public String problem() {
        return problem;
    }

    /** The same error, with a further sentence on what to do. */
    public BraidException alsoAdvising(String more) {
        return new BraidException(code, place, problem, (fix + " " + more).strip()).causedBy(this);
    }

    /** What is wrong and what to do, without the place and the code. */
    public String advice() {
        return fix.isEmpty() ? problem : problem + " " + fix;
    }

    public @Nullable Place place() {
        return place;
    }

    /** Gives the error a place, unless it has one: a connector does not know the script that named it. */
    public BraidException at(Place fallback) {
        return place != null ? this : new BraidException(code, fallback, problem, fix).causedBy(this);
    }

    /** Gives the error this place, whether or not it has one, or with null takes its place away. */
    public BraidException movedTo(@Nullable Place other) {
        return new BraidException(code, other, problem, fix).causedBy(this);
    }

    /** Records the underlying failure, which {@code --debug} shows. */
    public BraidException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }
}
