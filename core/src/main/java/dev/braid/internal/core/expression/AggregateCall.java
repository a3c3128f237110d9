package dev.braid.internal.core.expression;

import java.util.List;

/**
 * An aggregate by its name in the function library. {@code count(*)} counts the literal true, and {@code
 * deduplicate} takes an object of a {@code key} and a {@code record}.
 *
 * @param distinct whether equal values count once
 * @param parameters the constants after the argument, such as a percentile's fraction
 */
public record AggregateCall(String function, Term argument, boolean distinct, List<Object> parameters) {
    public AggregateCall {
        parameters = List.copyOf(parameters);
    }

    public AggregateCall(String function, Term argument, boolean distinct) {
        this(function, argument, distinct, List.of());
    }

    /** The call as a query writes it. */
    public String text() {
        StringBuilder text = new StringBuilder(function)
                .append(distinct ? "(DISTINCT " : "(")
                .append(argument.text());
        for (Object parameter : parameters) {
            text.append(", ").append(parameter);
        }
        return text.append(')').toString();
    }
}
