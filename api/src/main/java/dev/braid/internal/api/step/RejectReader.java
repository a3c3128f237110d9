package dev.braid.internal.api.step;

import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.NoCodecException;
import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Operation;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes typed records of the runtime's reject lines. */
public final class RejectReader implements RowStep.Change {
    /** Makes the value of one. The text is that of a malformed record, which has no value. */
    public interface Maker extends Serializable {
        Object make(
                String reason,
                String step,
                String position,
                String detail,
                @Nullable Object value,
                @Nullable String text);
    }

    private static final int REASON = Operation.Rejects.COLUMNS.indexOf("reason");
    private static final int INPUT = Operation.Rejects.COLUMNS.indexOf("input");
    private static final int POSITION = Operation.Rejects.COLUMNS.indexOf("position");
    private static final int RECORD = Operation.Rejects.COLUMNS.indexOf("record");
    private static final int DETAIL = Operation.Rejects.COLUMNS.indexOf("detail");

    private final Maker maker;
    private final Carriers carriers;
    private final Rewriter rewriter;
    private final RowBuilder rejected = new RowBuilder();

    public RejectReader(Maker maker, Carriers carriers) {
        this.maker = maker;
        this.carriers = carriers;
        this.rewriter = new Rewriter(carriers);
    }

    /** What a reject line has for its record: the row's cells, and then the step's name, which is empty for a source. */
    public static Expression record(String step) {
        List<Expression> elements = new ArrayList<>();
        for (int slot = 0; slot < Cells.WIDTH; slot++) {
            // An array leaves nulls out, so false stands for one. What matters of a row is all bytes.
            elements.add(new Expression.Call("coalesce", new Expression.Column(slot), new Expression.Literal(false)));
        }
        elements.add(new Expression.Literal(step));
        return new Expression.Call("array_create", elements);
    }

    /** Gives the {@link #record} for a line that another task reads, which cannot reach this one's objects. */
    public static Evaluator recordAsBytes(String step, Carriers carriers, Guard guard) {
        Evaluator cells = Evaluators.compile(record(step));
        RowBuilder encoded = new RowBuilder();
        return row -> {
            encoded.restartFrom(row, Cells.WIDTH);
            try {
                carriers.addKept(row, Cells.KEY, null, encoded);
                carriers.addKept(row, Cells.VALUE, null, encoded);
            } catch (NoCodecException e) {
                throw guard.blame(row, e);
            }
            return cells.evaluate(Cells.finish(row, 0, encoded));
        };
    }

    @Override
    public Row apply(Row line) {
        Object record = line.value(RECORD);
        List<?> cells = record instanceof List<?> list ? list : Collections.nCopies(Cells.WIDTH, null);
        rejected.restartFrom(line, Cells.WIDTH);
        cells.subList(0, Cells.WIDTH).forEach(cell -> rejected.addValue(cell instanceof byte[] ? cell : null));
        Row row = rejected.finish();

        String step = record instanceof List<?> list ? String.valueOf(list.get(Cells.WIDTH)) : "";
        Object value = maker.make(
                text(line, REASON),
                step.isEmpty() ? text(line, INPUT) : step,
                text(line, POSITION),
                text(line, DETAIL),
                carriers.value(row),
                record instanceof String text ? text : null);
        return rewriter.withValue(row, 0, value);
    }

    private static String text(Row line, int slot) {
        return String.valueOf(line.value(slot));
    }
}
