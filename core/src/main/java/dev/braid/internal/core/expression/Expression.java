package dev.braid.internal.core.expression;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.value.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A computation on one row, as plain data. Names have already been resolved to slots. */
public sealed interface Expression {
    record Column(int slot) implements Expression {}

    record Literal(@Nullable Object value) implements Expression {}

    /**
     * A scalar function by its name in the function library. Operators are functions too: {@code + - * / %}, {@code
     * div} (which truncates), {@code quotient} (a double unless it is exact), {@code negate}, {@code = <> < <= > >=}, {@code and} and {@code or} (of two or more),
     * {@code not}, {@code isnull}, {@code like}, {@code in} (a value, then the candidates), {@code ->} (an object and a
     * name), {@code []} (an array or object, and an index or name), {@code [:]} (an array and two indexes or nulls) and
     * {@code case} (conditions and results in turn, then the result if none holds). Three tell a missing field from a
     * null: {@code first present}, {@code is missing} and {@code no field}. {@code serial number} differs from row to row.
     */
    record Call(String function, List<Expression> arguments) implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public Call(String function, Expression... arguments) {
            this(function, List.of(arguments));
        }
    }

    /** Converts a value. Epoch numbers and text become dates and datetimes by {@code format}. */
    record Cast(Expression operand, DataType type, TimeFormat format) implements Expression {}

    /**
     * A datetime or duration in the spelling of an event-time field: an epoch number of {@code unit} if {@code field}
     * holds a number, else unchanged.
     */
    record SpelledLike(Expression operand, Expression field, EpochUnit unit) implements Expression {}

    /** Java code, which the job is given beside the plan. It can be only a join's whole condition, or an aggregate's. */
    record Custom(String name) implements Expression {}

    /** The row's time in epoch milliseconds, or null if it has none. */
    record RowTime() implements Expression {}

    /** The start or end, in epoch milliseconds, of the window that a step put in {@code windowSlot}. */
    record WindowEdge(Window window, int windowSlot, boolean start) implements Expression {}

    /** The name of the stream that the row's first record came from, given the names by step index. */
    record StreamName(Map<Integer, String> namesByStep) implements Expression {
        public StreamName {
            namesByStep = Map.copyOf(namesByStep);
        }
    }

    /** An object, in a {@code JSON} cell, with the fields of its parts from left to right. */
    record Document(List<DocumentPart> parts, Style style) implements Expression {
        public enum Style {
            /** Every field is there, null if it has no value, and renamed as {@link DocumentPart} says. */
            COMPLETE,
            /** A missing field is left out, and so is one whose name is taken. */
            OVERLAID,
            /** Overlaid, and spelled as eKuiper does: keys in order at every depth, and fractions as doubles. */
            PRINTED
        }

        public Document {
            parts = List.copyOf(parts);
        }

        public Document(List<DocumentPart> parts) {
            this(parts, Style.COMPLETE);
        }
    }
}
