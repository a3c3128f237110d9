package dev.braid.internal.api.node;

import static java.util.Objects.requireNonNullElse;

import dev.braid.error.Place;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call that a topology was built with. It never changes once a job has it, and several jobs may plan it. */
public abstract class Node implements Serializable {
    private static final long serialVersionUID = 1;

    /** What {@link #graceNanos} gives for a node with no say in how long its sources wait. */
    public static final long NO_GRACE = -1;

    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    final List<Node> inputs;
    final @Nullable String givenName;

    /** The line of the application that made the call. */
    final Place place = caller();

    Node(List<Node> inputs, @Nullable String givenName) {
        this.inputs = List.copyOf(inputs);
        this.givenName = givenName;
    }

    /** Adds its steps, after those of its inputs, and returns the rows that it gives. */
    abstract Planned plan(Planner planner, List<Planned> plannedInputs);

    /** How long the sources behind it should wait for stragglers. */
    long graceNanos() {
        return NO_GRACE;
    }

    private static Place caller() {
        return STACK.walk(frames -> frames.filter(frame -> !isOwn(frame.getDeclaringClass()))
                        .findFirst())
                .map(frame -> new Place(
                        requireNonNullElse(frame.getFileName(), frame.getClassName()), frame.getLineNumber(), 1, ""))
                .orElse(new Place("the topology", 1, 1, ""));
    }

    private static boolean isOwn(Class<?> type) {
        return type.getPackageName().startsWith("dev.braid.internal.api")
                || (type.getPackageName().equals("dev.braid.streams")
                        && type.getProtectionDomain().equals(Node.class.getProtectionDomain()));
    }
}
