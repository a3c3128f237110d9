package dev.braid.internal.formats.json;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.JsonEscapes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The names that one decoder has met, so that each is decoded and matched to the selection only once. */
final class FieldNames {
    private static final int MOST_NAMES = 1 << 15;
    private static final int MOST_BYTES = 4 << 20;

    /** Names that collide more often than this go unremembered, so that no input makes the search long. */
    private static final int MOST_PROBES = 8;

    /** Stands before each record's first name. */
    final FieldName start = new FieldName(new byte[0], new int[0], null);

    private final FieldTargets targets;
    private final FoundValues found;
    private @Nullable FieldName[] table = new FieldName[256];
    private int count;
    private long byteCount;

    FieldNames(FieldTargets targets, FoundValues found) {
        this.found = found;
        this.targets = targets;
    }

    /** The name whose string ends at {@code stringEnd}, and whose colon ends at {@code to}. */
    FieldName find(byte[] bytes, int from, int stringEnd, int to) {
        int hash = Key.hash(bytes, from, to);
        int index = 0;
        for (int probe = 0; probe < MOST_PROBES; probe++) {
            index = (hash + probe) & (table.length - 1);
            FieldName name = table[index];
            if (name == null) {
                break;
            }
            if (name.length == to - from && name.isAt(bytes, from)) {
                return name;
            }
        }
        int[] own = targets.of(JsonEscapes.decode(bytes, from, stringEnd));
        FieldName name = new FieldName(Arrays.copyOfRange(bytes, from, to), own, found.placeOf(own));
        remember(index, name);
        return name;
    }

    private void remember(int index, FieldName name) {
        table[index] = name;
        count++;
        byteCount += name.length;
        if (count > table.length / 2 || byteCount > MOST_BYTES) {
            // Starting again bounds the memory when names are data, and costs little when they are not.
            table = new FieldName[Math.min(4 * table.length, 2 * MOST_NAMES)];
            start.successor = null;
            count = 0;
            byteCount = 0;
        }
    }
}
