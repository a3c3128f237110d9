package dev.braid.internal.sql.relation;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.sql.graph.Edge;
import dev.braid.internal.sql.graph.Node;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows at one point of a query.
 *
 * @param alias how the tally calls them
 * @param declaredName the stream, table or view that the alias stands for
 */
public record Relation(
        Node node, Scope scope, String alias, @Nullable String declaredName, Traits traits) {
    public static Relation of(Node node, Schema schema, String alias, Traits traits) {
        return new Relation(node, Scope.of(alias, null, schema), alias, null, traits);
    }

    public Schema schema() {
        return scope.star();
    }

    /** These rows as a step's input. */
    public Edge edge() {
        return new Edge(node, alias, declaredName, schema()::whole);
    }

    /** The same rows as one input of another query. */
    public Relation named(String otherAlias, @Nullable String otherDeclaredName) {
        return new Relation(
                node, Scope.of(otherAlias, otherDeclaredName, schema()), otherAlias, otherDeclaredName, traits);
    }

    /** The same names after a step that keeps every cell. */
    public Relation after(Node step) {
        return new Relation(step, scope, alias, declaredName, traits);
    }

    public Relation with(Traits other) {
        return new Relation(node, scope, alias, declaredName, other);
    }

    public Relation with(Scope other) {
        return new Relation(node, other, alias, declaredName, traits);
    }

    /** Refuses {@code step}, such as "A window", unless these rows have an event time. */
    public void requireTime(Span span, String step) {
        if (!traits.timed()) {
            throw lacksTime(span, step);
        }
    }

    /** As {@link #requireTime}, for a step that compares the times of several inputs. */
    public static void requireLikeTimes(List<Relation> inputs, Span span, String step) {
        boolean anyEventTime = inputs.stream().anyMatch(input -> input.traits.timing() == Traits.Timing.TIMED);
        for (Relation input : inputs) {
            input.requireTime(span, step);
            if (anyEventTime && input.traits.timing() == Traits.Timing.ARRIVAL) {
                throw input.lacksTime(span, step);
            }
        }
    }

    public BraidException lacksTime(Span span, String step) {
        String start = step + " needs an event time, and '" + alias + "' has none";
        return switch (traits.timing()) {
            case MIXED ->
                span.error(
                        ErrorCode.NEEDS_EVENT_TIME,
                        step + " cannot go by the times of '" + alias
                                + "': some are event times, and some are when records arrived.",
                        "Give every source a TIMESTAMP, or none.");
            case TIMED, ARRIVAL, NO_TIMESTAMP ->
                span.error(
                        ErrorCode.NEEDS_EVENT_TIME,
                        start + ".",
                        "Name its time field with TIMESTAMP=\"field\" in the source's WITH list.");
            case WHOLE_INPUT ->
                span.error(
                        ErrorCode.NEEDS_EVENT_TIME,
                        start + ": some of its rows stand for a whole input or table, and not for a moment.",
                        "Give the step that makes them a window or WITHIN, over streams with a TIMESTAMP.");
            case UNBOUNDED_JOIN ->
                span.error(
                        ErrorCode.NEEDS_BOUND,
                        step + " cannot follow a join of live streams that has no time bound.",
                        "Give that join WITHIN, or bound its times both ways in ON.");
        };
    }
}
