package dev.braid.internal.runtime.state.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.runtime.state.heap.Footprint;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordQueueTest {
    /** Enough for runs that were merged to be merged again, when each has a record or two. */
    private static final int RECORDS = 6000;

    private record Entry(long major, long minor, int number) {}

    @TempDir
    Path folder;

    @ParameterizedTest(name = "a budget of {0} bytes")
    @ValueSource(ints = {0, 40_000})
    void recordsComeInOrderAndEqualOnesAsTheyWereAdded(int budget) {
        Random random = new Random(budget);
        Footprint footprint = new Footprint(null);
        RecordQueue queue = new RecordQueue(new Scratch(folder, budget, "Make room."), footprint);
        TreeSet<Entry> expected = new TreeSet<>(Comparator.comparingLong(Entry::major)
                .thenComparingLong(Entry::minor)
                .thenComparingInt(Entry::number));

        for (int number = 0; number < RECORDS; number++) {
            Entry entry = new Entry(random.nextInt(200) - 100, random.nextInt(3), number);
            // A few are longer than any buffer.
            add(entry, random.nextInt(200) == 0 ? 12_000 : random.nextInt(100), queue);
            expected.add(entry);
            if (random.nextInt(10) == 0) {
                assertThat(numberOf(queue.first()))
                        .isEqualTo(expected.pollFirst().number());
                queue.removeFirst();
            }
        }

        List<Integer> viewed = new ArrayList<>();
        for (RunQueue<byte[]> view = queue.view(); view.first() != null; view.removeFirst()) {
            viewed.add(numberOf(view.first()));
        }
        assertThat(queue.size()).isEqualTo(expected.size());
        List<Integer> taken = new ArrayList<>();
        for (; queue.first() != null; queue.removeFirst()) {
            taken.add(numberOf(queue.first()));
        }
        assertThat(taken)
                .isEqualTo(expected.stream().map(Entry::number).toList())
                .isEqualTo(viewed);
        assertThat(footprint.bytes()).isZero();
    }

    private static void add(Entry entry, int padding, RecordQueue queue) {
        ByteOutput sortKey = new ByteOutput(16);
        SortKeys.addLong(entry.major(), sortKey);
        SortKeys.addLong(entry.minor(), sortKey);
        byte[] body = ByteBuffer.allocate(Integer.BYTES + padding)
                .putInt(entry.number())
                .array();
        queue.add(sortKey, body, 0, body.length);
    }

    private static int numberOf(byte[] record) {
        return ByteBuffer.wrap(record).getInt(RecordQueue.bodyOf(record));
    }
}
