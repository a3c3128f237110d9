package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import java.util.Arrays;

/** Numbers distinct keys from 0, and links those that differ only in spelling. It has no object for each key. */
final class KeyNumbers {
    static final int NONE = -1;

    private final ByteOutput bytes = new ByteOutput(1024);
    private int[] starts = new int[65];
    private int size;

    /** Open addressing. Each has a key's hash above its number plus one. */
    private long[] slots = new long[128];

    /** Rings of the keys that have one loose form. */
    private int[] nextSpelling = {};

    int size() {
        return size;
    }

    int numberOf(Key key) {
        int slot = key.hashCode() & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> Integer.SIZE) == key.hashCode()
                    && key.matches(bytes.array(), starts[number], starts[number + 1])) {
                return number;
            }
        }
        int at = bytes.claim(key.length());
        key.copyTo(bytes.array(), at);
        starts[++size] = bytes.size();
        slots[slot] = ((long) key.hashCode() << Integer.SIZE) | size;
        if (size * 2 == slots.length) {
            grow();
        }
        return size - 1;
    }

    /** Is called once, after every key has its number. */
    void linkSpellings() {
        int count = size;
        nextSpelling = new int[count];
        Arrays.setAll(nextSpelling, number -> number);
        KeyNumbers looseOnly = new KeyNumbers();
        int[] firstOfLoose = new int[count];
        ByteOutput loose = new ByteOutput(64);
        for (int number = 0; number < count; number++) {
            loose.truncate(0);
            LooseKeys.write(bytes.array(), starts[number], starts[number + 1], loose);
            int known = looseOnly.size;
            int looseNumber = looseOnly.numberOf(new Key(loose.array(), 0, loose.size()));
            if (looseNumber == known) {
                firstOfLoose[looseNumber] = number;
            } else {
                int first = firstOfLoose[looseNumber];
                nextSpelling[number] = nextSpelling[first];
                nextSpelling[first] = number;
            }
        }
    }

    /** Another spelling of a key. To go on from one to the next leads back to the first. */
    int nextSpelling(int number) {
        return nextSpelling[number];
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        starts = Arrays.copyOf(starts, old.length + 1);
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }
}
