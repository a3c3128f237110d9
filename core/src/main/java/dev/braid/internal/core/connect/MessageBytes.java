package dev.braid.internal.core.connect;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.KeyedMessage;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** A message whose parts each have an array of their own. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record MessageBytes(byte @Nullable [] key, byte @Nullable [] value, byte @Nullable [] headers, long epochMillis)
        implements KeyedMessage {
    @Override
    public boolean has(Part part) {
        return bytesOrNull(part) != null;
    }

    @Override
    public byte[] bytesOf(Part part) {
        return requireNonNull(bytesOrNull(part));
    }

    @Override
    public void addCell(Part part, RowBuilder out) {
        out.addBytes(bytesOrNull(part));
    }

    private byte @Nullable [] bytesOrNull(Part part) {
        return part == Part.KEY ? key : part == Part.HEADERS ? headers : value;
    }
}
