package dev.braid.internal.api.record;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All the carriers of one job, by their tags. Only the thread that runs the operators uses it once the job runs. */
public final class Carriers {
    private static final int MOST = 1 << 16;

    private final List<Carrier> byNumber = new ArrayList<>();
    private final Map<Class<?>, Carrier> standardByClass = new HashMap<>();

    /** For the objects that one step makes. */
    public Carrier holder() {
        return register(null, false, true, null);
    }

    /** For the objects that one source decodes, whose rows have the bytes too. */
    public Carrier holder(Codec<Object> codec, boolean external) {
        return register(codec, external, true, register(codec, external, false, null));
    }

    /** For rows that are kept with a user's codec. Null if there is none. */
    public @Nullable Carrier keeper(@Nullable Codec<Object> codec) {
        return codec == null ? null : register(codec, true, false, null);
    }

    public @Nullable Object key(Row row) {
        return read(row, 0, Cells.KEY);
    }

    public @Nullable Object value(Row row) {
        return read(row, 0, Cells.VALUE);
    }

    /** The key or value of the record whose cells start at {@code start}. */
    public @Nullable Object read(Row row, int start, int part) {
        return row.isNull(start + part) ? null : of(row, start + part).read(row, start, part);
    }

    /** A key or value that has bytes, as they say it is. */
    public @Nullable Object decodeAgain(Row row, int part) {
        return requireNonNull(of(row, part).kept()).read(row, 0, part);
    }

    /** The carrier of a key or value that is not null. */
    public Carrier of(Row row, int part) {
        return byNumber.get(Carrier.number(row, part));
    }

    /** Adds a row's key or value in a form that outlasts the row: the bytes that it has, or else new ones. */
    public void addKept(Row row, int part, @Nullable Carrier chosen, RowBuilder out) {
        if (row.isNull(part)) {
            out.addMissing(2);
            return;
        }
        Carrier carrier = of(row, part);
        Carrier kept = carrier.kept();
        if (kept == null) {
            addEncoded(carrier.read(row, 0, part), chosen, out);
        } else {
            kept.addTag(out);
            out.addCell(row, part + 1);
        }
    }

    /** Adds an object as bytes: those of the chosen carrier, or else of the standard codec for its class. */
    public void addEncoded(@Nullable Object object, @Nullable Carrier chosen, RowBuilder out) {
        if (object == null) {
            out.addMissing(2);
        } else {
            (chosen != null ? chosen : standard(object)).addEncoded(object, out);
        }
    }

    private Carrier standard(Object object) {
        Carrier carrier = standardByClass.get(object.getClass());
        if (carrier == null) {
            carrier = register(StandardCodecs.forClassOf(object), false, false, null);
            standardByClass.put(object.getClass(), carrier);
        }
        return carrier;
    }

    private Carrier register(@Nullable Codec<Object> codec, boolean external, boolean holds, @Nullable Carrier kept) {
        if (byNumber.size() == MOST) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED, "The topology has too many steps.", "Divide it among several jobs.");
        }
        Carrier carrier = new Carrier(byNumber.size(), codec, external, holds, kept);
        byNumber.add(carrier);
        return carrier;
    }
}
