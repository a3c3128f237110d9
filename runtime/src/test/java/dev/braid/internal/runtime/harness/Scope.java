package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.key.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one call of an operator may touch, and what it has been lent. */
final class Scope {
    private final List<byte[]> loans = new ArrayList<>();
    private boolean open;
    private Key partition;

    static byte[] bytes(Key key) {
        byte[] bytes = new byte[key.length()];
        key.copyTo(bytes, 0);
        return bytes;
    }

    static void scribble(byte[] bytes) {
        Arrays.fill(bytes, (byte) 0x5A);
    }

    void run(Key key, Runnable call) {
        open = true;
        partition = key == null ? null : key.copy();
        call.run();
        open = false;
        loans.forEach(Scope::scribble);
        loans.clear();
    }

    Key partition() {
        if (!open) {
            throw new AssertionError("state was touched outside a call of the operator");
        }
        return partition;
    }

    void requireVisible(Key key) {
        if (!key.equals(partition())) {
            throw new AssertionError("the state of key '" + key + "' was touched in partition '" + partition + "'");
        }
    }

    /** A copy that is overwritten when the call returns. */
    byte[] lend(byte[] bytes) {
        byte[] copy = bytes.clone();
        loans.add(copy);
        return copy;
    }
}
