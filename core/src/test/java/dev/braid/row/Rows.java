package dev.braid.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.expression.Evaluator;

/** Builds rows for tests. */
public final class Rows {
    /** A cell that holds JSON text as a decoder leaves it. */
    public record Json(String text) {}

    /** A number cell with exactly this spelling. */
    public record Spelled(String text) {}

    private Rows() {}

    public static Row of(Object... values) {
        RowBuilder builder = new RowBuilder();
        builder.begin(values.length, Row.NO_TIME, false);
        for (Object value : values) {
            if (value instanceof Json json) {
                add(builder, CellType.JSON, json.text());
            } else if (value instanceof Spelled number) {
                add(builder, CellType.NUMBER, number.text());
            } else {
                builder.addValue(value);
            }
        }
        return builder.finish();
    }

    /** What an evaluator writes, as JSON. */
    public static String written(Evaluator evaluator, Row row) {
        RowBuilder builder = new RowBuilder();
        builder.begin(1, Row.NO_TIME, false);
        evaluator.write(row, builder);
        ByteOutput out = new ByteOutput(16);
        JsonCells.write(builder.finish(), 0, out);
        return out.toString();
    }

    private static void add(RowBuilder builder, CellType type, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        builder.add(type, bytes, 0, bytes.length);
    }
}
