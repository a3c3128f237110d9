package dev.braid.internal.runtime.flow;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks on at a job. It is asked for its witnesses before any row flows, and a step that has none pays nothing. */
public interface Observer {
    Observer NONE = (step, input) -> null;

    /** For a source, input 0 stands for the source itself. */
    @Nullable
    Witness witness(int step, int input);

    /** Is called first, with what can say where a row was read, even once the job has ended. */
    default void locateBy(Positions positions) {}

    default Observer and(Observer other) {
        Observer own = this;
        return new Observer() {
            @Override
            public @Nullable Witness witness(int step, int input) {
                return Stream.of(own.witness(step, input), other.witness(step, input))
                        .filter(Objects::nonNull)
                        .reduce(Witness::both)
                        .orElse(null);
            }

            @Override
            public void locateBy(Positions positions) {
                own.locateBy(positions);
                other.locateBy(positions);
            }
        };
    }
}
