package dev.braid.internal.runtime.source;

import dev.braid.connector.KeyedReader;
import dev.braid.connector.Source;
import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that is fetched by key. Before each row of a stream reaches a join, the join is given the table's rows of that
 * key, and afterwards they are taken back: so the join itself needs no I/O, and holds nothing.
 */
public final class LookUpNode implements AutoCloseable {
    private final RecordShape shape;
    private final Source source;
    private final Ledger ledger;
    private final Batch found;
    private final List<KeyedReader> readers = new ArrayList<>();

    public LookUpNode(int step, Scan scan, Source source, Ledger ledger) {
        this.shape = new RecordShape(step, scan);
        this.source = source;
        this.ledger = ledger;
        this.found = new Batch(shape);
    }

    public String name() {
        return shape.scan().source().name();
    }

    public Account account() {
        return ledger.account();
    }

    /** What the join's stream should feed instead of the join. The planner has seen to it that the table's key is fields. */
    public Receiver before(Receiver joinNode, Join join, int tableInput) {
        List<String> keyFields = new ArrayList<>();
        for (Term part : join.key(tableInput)) {
            keyFields.add(shape.scan()
                    .fields()
                    .get(((Expression.Column) part.expression()).slot())
                    .name());
        }
        KeyedReader reader = source.readByKey(shape.selection(), keyFields);
        readers.add(reader);
        List<Evaluator> streamKey = join.key(1 - tableInput).stream()
                .map(part -> Evaluators.compile(part.expression()))
                .toList();
        return new Receiver() {
            @Override
            public void accept(int input, Row row) {
                List<Row> partners = fetch(reader, keyOf(row, streamKey));
                partners.forEach(partner -> joinNode.accept(tableInput, partner));
                joinNode.accept(input, row);
                partners.forEach(partner -> joinNode.retract(tableInput, partner));
            }

            @Override
            public void retract(int input, Row row) {
                joinNode.retract(input, row);
            }

            @Override
            public void advance(int input, long time) {
                if (time == Times.END) {
                    joinNode.advance(tableInput, time);
                }
                joinNode.advance(input, time);
            }
        };
    }

    @Override
    public void close() {
        readers.forEach(KeyedReader::close);
    }

    /** Null if the row can have no partner, which the join will find for itself, and count. */
    private static @Nullable List<Object> keyOf(Row row, List<Evaluator> parts) {
        List<Object> key = new ArrayList<>();
        try {
            for (Evaluator part : parts) {
                Object value = part.evaluate(row);
                if (value == null) {
                    return null;
                }
                key.add(value);
            }
        } catch (ValueException e) {
            return null;
        }
        return key;
    }

    /** They are copies, since a later join may look in the same table before this one has finished with them. */
    private List<Row> fetch(KeyedReader reader, @Nullable List<Object> key) {
        if (key == null) {
            return List.of();
        }
        found.fill(reader.find(key));
        List<Row> rows = new ArrayList<>();
        for (Row row : found.rows()) {
            account().countIn();
            account().count(Outcome.PASSED);
            rows.add(row.copy());
        }
        for (Notice notice : found.notices()) {
            if (notice instanceof Notice.Malformed record) {
                record.setAside(shape.step(), ledger);
            }
        }
        return rows;
    }
}
