package dev.braid.internal.api.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * All the carriers of one job, by their tags. Once the job runs, only the thread that runs the operators adds to them.
 * Any may read a row whose tags are numbers, if its objects have bytes or were made on that thread.
 */
public final class Carriers implements CustomCode.Tags {
    private static final int MOST = 1 << 16;

    private static final String OF_CLASS = "class ";

    private final List<Carrier> byNumber = new CopyOnWriteArrayList<>();
    private final Map<Class<?>, Carrier> standardByClass = new HashMap<>();

    /** The carriers of kept rows, by names that are the same in another run. */
    private final Map<String, Carrier> byMeaning = new HashMap<>();

    /** Those that the step being planned has asked for, with null where it had no codec. */
    private final List<@Nullable Carrier> unnamed = new ArrayList<>();

    private final Map<Key, Carrier> bySpelling = new HashMap<>();
    private final boolean spellsTags;

    /**
     * The carriers of a job, or of one of its tasks.
     *
     * @param spellsTags whether a kept row's tag is its carrier's meaning, and not its number. Tasks meet classes in
     *     different orders and trade rows and state, so no numbering would hold for all of them
     */
    public Carriers(boolean spellsTags) {
        this.spellsTags = spellsTags;
    }

    public boolean spellsTags() {
        return spellsTags;
    }

    /** For the objects that one step makes. */
    public Carrier holder() {
        return register(null, false, true, null);
    }

    /** For the objects that one source decodes, whose rows have the bytes too. */
    public Carrier holder(Codec<Object> codec, boolean external) {
        Carrier kept = register(codec, external, false, null);
        unnamed.add(kept);
        return register(codec, external, true, kept);
    }

    /** For rows that are kept with a user's codec. Null if there is none. */
    public @Nullable Carrier keeper(@Nullable Codec<Object> codec) {
        Carrier kept = codec == null ? null : register(codec, true, false, null);
        unnamed.add(kept);
        return kept;
    }

    /** Says whose the carriers are that have been asked for since the last call. */
    public void nameNewest(String step) {
        for (int index = 0; index < unnamed.size(); index++) {
            Carrier carrier = unnamed.get(index);
            if (carrier != null) {
                name(carrier, "codec " + index + " of " + step);
            }
        }
        unnamed.clear();
    }

    @Override
    public List<String> meanings() {
        List<String> meanings = new ArrayList<>(Collections.nCopies(byNumber.size(), ""));
        byMeaning.forEach((meaning, carrier) -> meanings.set(carrier.tag(), meaning));
        return meanings;
    }

    @Override
    public void adopt(List<String> meanings) {
        List<@Nullable Carrier> known = new ArrayList<>();
        meanings.forEach(meaning -> known.add(meaning.isEmpty() ? null : carrierFor(meaning)));
        Deque<Carrier> others = new ArrayDeque<>(byNumber);
        others.removeAll(known);
        byNumber.clear();
        while (byNumber.size() < known.size() || !others.isEmpty()) {
            Carrier next = byNumber.size() < known.size() ? known.get(byNumber.size()) : null;
            if (next == null) {
                next = others.isEmpty() ? new Carrier(0, null, false, true, null) : others.remove();
            }
            next.renumber(byNumber.size());
            byNumber.add(next);
        }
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
        if (row.end(part) - row.start(part) == Carrier.NUMBER_BYTES) {
            return byNumber.get(Carrier.number(row, part));
        }
        Key spelling = new Key(row.bytes(), row.start(part), row.end(part));
        Carrier known = bySpelling.get(spelling);
        return known != null ? known : carrierFor(spelling.toString());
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

    /** Whether the row has a key and a value with bytes, so that {@link #tagAsKept} is all that it needs to be kept. */
    public boolean hasKeepableBytes(Row row) {
        return !spellsTags && row.width() == Cells.WIDTH && hasBytes(row, Cells.KEY) && hasBytes(row, Cells.VALUE);
    }

    /** Changes the row, which must be the caller's own. */
    public Row tagAsKept(Row row) {
        requireNonNull(of(row, Cells.KEY).kept()).replaceTag(row, Cells.KEY);
        requireNonNull(of(row, Cells.VALUE).kept()).replaceTag(row, Cells.VALUE);
        return row;
    }

    private boolean hasBytes(Row row, int part) {
        return !row.isNull(part) && of(row, part).kept() != null;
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
            carrier = registerStandard(object.getClass(), StandardCodecs.forClassOf(object));
        }
        return carrier;
    }

    private Carrier registerStandard(Class<?> type, Codec<Object> codec) {
        Carrier carrier = register(codec, false, false, null);
        standardByClass.put(type, carrier);
        name(carrier, OF_CLASS + type.getName());
        return carrier;
    }

    private void name(Carrier carrier, String meaning) {
        byMeaning.put(meaning, carrier);
        if (spellsTags) {
            byte[] spelling = meaning.getBytes(UTF_8);
            carrier.spell(spelling);
            bySpelling.put(new Key(spelling, 0, spelling.length), carrier);
        }
    }

    /** What the topology no longer has is a fault only if a saved row still needs it. */
    private Carrier carrierFor(String meaning) {
        Carrier carrier = byMeaning.get(meaning);
        if (carrier != null) {
            return carrier;
        }
        Class<?> type = meaning.startsWith(OF_CLASS) ? classNamed(meaning.substring(OF_CLASS.length())) : null;
        if (type != null) {
            return registerStandard(type, StandardCodecs.forClass(type));
        }
        Carrier lost = register(new LostCodec(meaning), false, false, null);
        name(lost, meaning);
        return lost;
    }

    private static @Nullable Class<?> classNamed(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private record LostCodec(String meaning) implements Codec<Object> {
        @Override
        public byte[] encode(Object object) {
            throw new IllegalStateException("no step has this codec");
        }

        @Override
        public Object decode(byte[] bytes) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "A saved record needs the " + meaning + ", which the job no longer has.",
                    "Undo that change, and drain the job before you make it again.");
        }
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
