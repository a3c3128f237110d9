package dev.braid.internal.runtime.disk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A file or a folder of a {@link SimulatedDisk}: what it has now, and what would be left of it after a loss of power. */
sealed interface Node {
    void sync();

    /** Keeps what was synced, and at random the earlier of the changes since. */
    void losePower(Random random);

    final class File implements Node {
        byte[] bytes = new byte[0];
        private final List<byte[]> sinceSync = new ArrayList<>(List.of(bytes));

        void write(int position, byte[] written) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length, position + written.length));
            System.arraycopy(written, 0, bytes, position, written.length);
            sinceSync.add(bytes);
        }

        void truncate(int size) {
            bytes = Arrays.copyOf(bytes, size);
            sinceSync.add(bytes);
        }

        @Override
        public void sync() {
            sinceSync.clear();
            sinceSync.add(bytes);
        }

        @Override
        public void losePower(Random random) {
            int kept = random.nextInt(sinceSync.size());
            bytes = sinceSync.get(kept);
            if (kept + 1 < sinceSync.size() && sinceSync.get(kept + 1).length > bytes.length) {
                // The next write is torn. Or the file's length reached the disk and its contents did not.
                byte[] next = sinceSync.get(kept + 1);
                int length = bytes.length + random.nextInt(next.length - bytes.length);
                bytes = Arrays.copyOf(random.nextBoolean() ? next : bytes, length);
            }
            sync();
        }
    }

    final class Folder implements Node {
        Map<String, Node> children = Map.of();
        private final List<Map<String, Node>> sinceSync = new ArrayList<>(List.of(children));

        /** The change is atomic. */
        void change(Consumer<Map<String, Node>> edit) {
            children = new TreeMap<>(children);
            edit.accept(children);
            sinceSync.add(children);
        }

        @Override
        public void sync() {
            sinceSync.clear();
            sinceSync.add(children);
        }

        @Override
        public void losePower(Random random) {
            children = sinceSync.get(random.nextInt(sinceSync.size()));
            sync();
            children.values().forEach(child -> child.losePower(random));
        }
    }
}
