package dev.braid.internal.operators.api;

import dev.braid.connector.KeyedMessage;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.function.AggregateFunction;
import dev.braid.internal.core.tally.Account;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The Java code that a plan names, for one run. Unless a part says otherwise, the thread that runs the operators calls
 * it, and it throws {@code ValueException} to have a record set aside.
 *
 * @param operators by the name of an {@code Operation.Custom} step
 * @param decoders by the name of a source
 * @param conditions by the name in an {@link Expression.Custom}
 * @param aggregates likewise. Their accumulators are lent each whole row
 * @param finishers by the name of a step whose rows go only to a sink
 */
public record CustomCode(
        Map<String, Function<Context, Operator>> operators,
        Map<String, Decoder> decoders,
        Map<String, Evaluator> conditions,
        Map<String, AggregateFunction> aggregates,
        Map<String, Finisher> finishers,
        Tags tags) {
    public static final CustomCode NONE = new CustomCode(Map.of(), Map.of(), Map.of(), Map.of());

    public CustomCode(
            Map<String, Function<Context, Operator>> operators,
            Map<String, Decoder> decoders,
            Map<String, Evaluator> conditions,
            Map<String, AggregateFunction> aggregates) {
        this(operators, decoders, conditions, aggregates, Map.of(), new Tags() {});
    }

    /** The numbers that the code puts in rows to say how their objects are read. Saved rows need them to stay the same. */
    public interface Tags {
        /** What each number stands for. */
        default List<String> meanings() {
            return List.of();
        }

        /** Is called before any row, with the meanings of an earlier run. */
        default void adopt(List<String> meanings) {}
    }

    /** Turns each row that a source has read into the one that the job sees, before its lateness is decided. */
    public interface Decoder {
        /** The result is lent until the next call. A record on which this fails is malformed. */
        Row decode(Row read);

        /** How the rejects show a record that could not be decoded. */
        String rawText(Row read);

        /** Is told once in a run, as soon as a record of the source has been malformed. */
        default void noteMalformed(Account.Example first) {}

        /** How the rejects show a decoded row. */
        Expression record();

        /** Null unless whole messages can be made into rows as they are read. Those are given to {@link #decode} too. */
        default @Nullable MessageRows messageRows() {
            return null;
        }
    }

    /** Makes a row of a message whose timestamp is its time. It cannot fail, and any threads may call it at once. */
    public interface MessageRows {
        int width();

        void addCells(KeyedMessage message, RowBuilder out);
    }

    /** Does what was left undone of a sink's rows. Any of the job's threads may call it at once, and a failure stops the job. */
    public interface Finisher {
        /** In place of {@link SinkWriter#encode}. It may change the rows, and has the writer encode as many, in their order. */
        SinkWriter.Parcel finish(int query, RowBuffer rows, int rowCount, SinkWriter writer);
    }

    public Operator operator(String step, Context context) {
        return find(operators, step).apply(context);
    }

    public @Nullable Decoder decoder(String source) {
        return decoders.get(source);
    }

    public Evaluator condition(String name) {
        return find(conditions, name);
    }

    public AggregateFunction aggregate(String name) {
        return find(aggregates, name);
    }

    private static <T> T find(Map<String, T> byName, String name) {
        T code = byName.get(name);
        if (code == null) {
            throw new IllegalArgumentException("the plan names code that the job was not given: " + name);
        }
        return code;
    }
}
