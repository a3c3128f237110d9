package dev.braid.internal.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of a query, and the alias that it was given. */
public record From(Span span, Origin origin, @Nullable Name alias) {
    public sealed interface Origin {}

    public record Named(Name name) implements Origin {}

    public record File(Name path, List<Property> properties) implements Origin {}

    public record Subquery(Query query) implements Origin {}

    public record Rejects(Name input) implements Origin {}

    public record Deduplication(From input, List<Formula> key, Formula.@Nullable Constant within) implements Origin {}

    public record Reconciliation(
            List<Side> sides, List<Comparison> comparisons, boolean keepLast, Formula.@Nullable Constant within)
            implements Origin {}

    public record Side(From input, List<Formula> key, boolean many) {}

    /** One value for every input, or one value for each. */
    public record Comparison(Span span, List<Formula> values, Formula.@Nullable Constant tolerance) {}
}
