package dev.braid.internal.api.record;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.KeyedMessage;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import dev.braid.typed.OpaqueHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Where a row's key or value is. Rows are lent and steps call one another depth first, so an object need not be encoded
 * to go from one step to the next: the step that made it leaves it here until it makes another. A row that is kept
 * must instead have bytes, and a carrier that only decodes.
 */
public final class Carrier {
    /** How long a tag is that is a number. One that is spelled out is longer. */
    static final int NUMBER_BYTES = 2;

    private int tag;
    private byte @Nullable [] spelling;
    private final @Nullable Codec<Object> codec;
    private final boolean external;

    /** The carrier for the same bytes in a row that is kept. It is this one, if this holds no object. */
    private final @Nullable Carrier kept;

    private final boolean holds;
    private @Nullable Object held;

    Carrier(int number, @Nullable Codec<Object> codec, boolean external, boolean holds, @Nullable Carrier kept) {
        this.tag = number;
        this.codec = codec;
        this.external = external;
        this.holds = holds;
        this.kept = holds ? kept : this;
    }

    static int number(Row row, int part) {
        int at = row.start(part);
        return (row.bytes()[at] & 0xFF) << Byte.SIZE | (row.bytes()[at + 1] & 0xFF);
    }

    /** Adds the cells of an object that has no bytes. */
    public void add(@Nullable Object object, RowBuilder out) {
        held = object;
        if (object == null) {
            out.addMissing(2);
        } else {
            addTag(out);
            out.addMissing();
        }
    }

    /** Adds the cells of an object that this carrier's codec has decoded from a cell. */
    public void add(@Nullable Object object, Row row, int slot, RowBuilder out) {
        held = object;
        addTag(out);
        out.add(CellType.BYTES, row.bytes(), row.start(slot), row.end(slot));
    }

    /**
     * Adds the cells of a message's key or value, not yet decoded, as a row that is kept has them. Any thread may, since
     * tags are settled before a source is read.
     */
    public void addKept(KeyedMessage message, KeyedMessage.Part part, RowBuilder out) {
        if (message.has(part)) {
            requireNonNull(kept).addTag(out);
            message.addCell(part, out);
        } else {
            out.addMissing(2);
        }
    }

    /** Has an object stand for a key or value that is not null, in a row whose tags are numbers. */
    public void replace(Row row, int part, @Nullable Object object) {
        held = object;
        replaceTag(row, part);
    }

    /** The codec of its bytes, if they are in a format that the user chose and so may be written out. */
    public @Nullable Codec<Object> externalCodec() {
        return external ? codec : null;
    }

    int tag() {
        return tag;
    }

    /** Before any row has its tag. */
    void renumber(int number) {
        tag = number;
    }

    /** Has its tag be these bytes in place of its number, before any row has it. */
    void spell(byte[] meaning) {
        spelling = meaning;
    }

    void addEncoded(Object object, RowBuilder out) {
        byte[] bytes = requireNonNull(codec).encode(object);
        addTag(out);
        out.add(CellType.BYTES, bytes, 0, bytes.length);
    }

    void replaceTag(Row row, int part) {
        int at = row.start(part);
        row.bytes()[at] = (byte) (tag >> Byte.SIZE);
        row.bytes()[at + 1] = (byte) tag;
    }

    void addTag(RowBuilder out) {
        if (spelling == null) {
            out.addTwoBytes(tag);
        } else {
            out.addBytes(spelling);
        }
    }

    @Nullable
    Carrier kept() {
        return kept;
    }

    @Nullable
    Object read(Row row, int start, int part) {
        if (holds) {
            return held;
        }
        byte[] bytes = requireNonNull(Cells.bytes(row, start + part + 1));
        return requireNonNull(codec).decode(bytes, new OpaqueHeaders(Cells.bytes(row, start + Cells.HEADERS)));
    }
}
