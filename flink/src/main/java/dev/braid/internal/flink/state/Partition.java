package dev.braid.internal.flink.state;

import dev.braid.internal.core.key.Key;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pages of one partition that are in memory, and when it must next be looked at. */
final class Partition {
    final Key key;
    final Page root;
    final boolean rootIsStored;

    /** Whether it is in the {@link Alarms}, for the time {@link #alarm}. */
    boolean hasAlarm;

    long alarm;

    /** Most partitions have only a root. */
    private Map<Long, Page> branches = Map.of();

    Partition(Key key, @Nullable Page storedRoot) {
        this.key = key;
        this.rootIsStored = storedRoot != null;
        this.root = storedRoot != null ? storedRoot : new Page(4);
    }

    @Nullable
    Page branch(long number) {
        return branches.get(number);
    }

    boolean hasBranches() {
        return !branches.isEmpty();
    }

    void keep(long number, Page page) {
        if (branches.isEmpty()) {
            branches = new HashMap<>();
        }
        branches.put(number, page);
    }

    void forget(long number) {
        branches.remove(number);
    }

    /** Whether to drop it would lose nothing. */
    boolean isBlank() {
        return root.size == 0 && !rootIsStored && !hasAlarm;
    }

    /** Writes what has changed, and turns its alarm into one of the backend's timers. */
    void writeTo(Backend backend) {
        backend.choose(key);
        if (root.hasTimer && (hasAlarm || root.size == 0)) {
            backend.cancelTimer(root.timer);
        }
        if (root.size == 0) {
            if (rootIsStored) {
                backend.delete(SortedPages.ROOT);
            }
            return;
        }
        if (hasAlarm) {
            backend.setTimer(alarm);
            root.hasTimer = true;
            root.timer = alarm;
            root.isChanged = true;
        }
        write(SortedPages.ROOT, root, backend);
        branches.forEach((number, page) -> write(number, page, backend));
    }

    private static void write(long number, Page page, Backend backend) {
        if (page.isChanged) {
            page.isChanged = false;
            backend.write(number, page);
        }
    }
}
