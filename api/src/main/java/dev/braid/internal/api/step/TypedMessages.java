package dev.braid.internal.api.step;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.KeyedMessage;
import dev.braid.connector.KeyedMessage.Part;
import dev.braid.internal.api.record.Carrier;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import dev.braid.typed.OpaqueHeaders;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The short way from a topic to typed rows. Each message gets its {@link Cells} as it is read, on any thread, and the
 * job's thread then has only to call the codecs.
 */
final class TypedMessages implements CustomCode.MessageRows {
    /** How a source's keys or values are decoded, and what holds the objects. */
    record Half(Codec<Object> codec, Carrier carrier) {}

    private final Half keys;
    private final Half values;
    private final Rewriter rewriter;
    private final boolean checksValues;

    /** Null unless the next step keeps every row, and so has no use for the objects. */
    private @Nullable Predicate<Object> isOwnMatch;

    TypedMessages(Half keys, Half values, Rewriter rewriter) {
        this.keys = keys;
        this.values = values;
        this.rewriter = rewriter;
        this.checksValues = !values.codec().decodesPurely();
    }

    /** Has each row whose key passes the test be ready to keep, with that key as its {@link Cells#MATCH}. */
    void readyToKeep(Predicate<Object> keyTest) {
        isOwnMatch = keys.codec().decodesPurely() ? keyTest : null;
    }

    @Override
    public int width() {
        return Cells.WIDTH;
    }

    @Override
    public void addCells(KeyedMessage message, RowBuilder out) {
        keys.carrier().addKept(message, Part.KEY, out);
        values.carrier().addKept(message, Part.VALUE, out);
        message.addCell(Part.HEADERS, out);
        out.addValue(match(message));
    }

    /** Changes the row, which {@link #addCells} has made. */
    Row decode(Row row) {
        boolean isReadied = !row.isNull(Cells.MATCH);
        if (isReadied && !checksValues) {
            return row;
        }
        OpaqueHeaders headers = new OpaqueHeaders(Cells.bytes(row, Cells.HEADERS));
        if (!isReadied && !row.isNull(Cells.KEY)) {
            keys.carrier().replace(row, Cells.KEY, decode(keys, row, Cells.KEY, headers));
        }
        if (row.isNull(Cells.VALUE)) {
            return row;
        }
        Object value = decode(values, row, Cells.VALUE, headers);
        if (value == null) {
            return rewriter.withValue(row, 0, null);
        }
        if (!isReadied) {
            values.carrier().replace(row, Cells.VALUE, value);
        }
        return row;
    }

    private static @Nullable Object decode(Half half, Row row, int part, OpaqueHeaders headers) {
        return half.codec().decode(requireNonNull(Cells.bytes(row, part + 1)), headers);
    }

    private @Nullable Object match(KeyedMessage message) {
        if (isOwnMatch == null || !message.has(Part.KEY)) {
            return null;
        }
        Object key = keys.codec().decode(message.bytesOf(Part.KEY));
        return isOwnMatch.test(key) ? key : null;
    }
}
