package dev.braid.internal.api.node;

import static java.util.Objects.requireNonNullElse;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.sql.relation.Traits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows at one point of a plan.
 *
 * @param alias how the tally calls them
 * @param stream the node whose records they are, and whose rejects they join if a step sets them aside; null if they are not typed rows
 */
record Planned(
        int step, String alias, Traits traits, @Nullable Node stream) {
    Planned at(int otherStep) {
        return new Planned(otherStep, alias, traits, stream);
    }

    /** The rows of a node whose last step is {@code otherStep}. They go by its name if it was given one. */
    Planned as(Node node, int otherStep) {
        return new Planned(otherStep, requireNonNullElse(node.givenName, alias), traits, node);
    }

    Planned with(Traits other) {
        return new Planned(step, alias, other, stream);
    }

    /** These rows and the other's, in one stream or in one row. */
    Planned and(Planned other, boolean sideBySide) {
        return new Planned(step, alias + "+" + other.alias, traits.with(other.traits, sideBySide), stream);
    }

    /** Refuses a step that goes by time, unless all its inputs have times that can be compared. */
    static void requireTime(String step, List<Planned> inputs) {
        boolean anyEventTime = inputs.stream().anyMatch(input -> input.traits.timing() == Traits.Timing.TIMED);
        for (Planned input : inputs) {
            Traits.Timing timing = input.traits.timing();
            if (timing == Traits.Timing.UNBOUNDED_JOIN) {
                throw new BraidException(
                        ErrorCode.NEEDS_BOUND,
                        step + " cannot follow a join of live streams that has no time bound.",
                        "Give that join a bound, such as Pairing.within.");
            }
            if (!input.traits.timed() || (anyEventTime && timing == Traits.Timing.ARRIVAL)) {
                throw new BraidException(
                        ErrorCode.NEEDS_EVENT_TIME,
                        step + " needs an event time, and '" + input.alias + "' has none.",
                        timing == Traits.Timing.WHOLE_INPUT
                                ? "Give the step that makes its records a window."
                                : "Give each of its sources one, with From.timestamp or From.timedBy.");
            }
        }
    }
}
