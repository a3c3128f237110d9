package dev.braid.internal.sql.relation;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.bind.Aliases;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.bind.Clause;
import dev.braid.internal.sql.bind.Dialect;
import dev.braid.internal.sql.bind.Effort;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the planners of one script share. */
public final class Planning {
    private final Graph graph = new Graph();
    private final Limits limits;
    private final Dialect dialect;
    private final Effort effort;
    private final @Nullable Inquiry inquiry;
    private final Set<String> warnings = new LinkedHashSet<>();
    private boolean readsLiveStandardInput;

    public Planning(Limits limits, Dialect dialect, @Nullable Inquiry inquiry) {
        this.inquiry = inquiry;
        this.dialect = dialect;
        this.limits = limits;
        this.effort = new Effort(limits);
    }

    public Graph graph() {
        return graph;
    }

    /** Null unless somebody asks why records found no partner. */
    public @Nullable Inquiry inquiry() {
        return inquiry;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Limits limits() {
        return limits;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public Binder binder(Scope scope, Clause clause, Aliases aliases) {
        return new Binder(scope, clause, aliases, dialect, effort, warnings::add);
    }

    public void warn(Span span, String warning) {
        warnings.add(span.place() + ": " + warning);
    }

    public void noteLiveStandardInput() {
        readsLiveStandardInput = true;
    }

    /** The error for something that would wait, or remember, for as long as a live stream lasts. */
    public BraidException refuseOnLive(Span span, String problem, String fix) {
        String hint = readsLiveStandardInput
                ? " Standard input counts as live: if it ends, add FINITE=\"true\" to its WITH list."
                : "";
        return span.error(ErrorCode.NEEDS_BOUND, problem, fix + hint);
    }

    /** The traits of one more query or join, if that is within the limits. */
    public Traits deepen(Span span, Traits traits) {
        checkDepth(span, traits.depth());
        checkColumns(span, traits.breadth());
        return traits.deeper();
    }

    public void checkDepth(Span span, int depth) {
        if (depth > limits.get(Limit.EXPRESSION_DEPTH)) {
            throw span.exceeds("Views and joins are nested here deeper than", limits, Limit.EXPRESSION_DEPTH);
        }
    }

    public void checkColumns(Span span, int count) {
        if (count > limits.get(Limit.COLUMNS)) {
            throw span.exceeds("This gives more columns than", limits, Limit.COLUMNS);
        }
    }

    /** The nanoseconds of a {@code WITHIN}, or {@code Times.END} if there is none. */
    public static long within(Formula.@Nullable Constant within) {
        if (within == null) {
            return Times.END;
        }
        if (within.value() instanceof Duration duration) {
            return duration.toNanos() < 0 ? refuseWithin(within) : duration.toNanos();
        }
        return refuseWithin(within);
    }

    private static long refuseWithin(Formula.Constant within) {
        throw within.span()
                .error(
                        ErrorCode.INVALID_ARGUMENT,
                        "WITHIN needs a duration that is not negative, and "
                                + within.span().text() + " is not one.",
                        "Write one like 10ms, 5s or 2h.");
    }
}
