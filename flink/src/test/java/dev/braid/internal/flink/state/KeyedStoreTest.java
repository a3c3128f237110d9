package dev.braid.internal.flink.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.ShelfScript;
import dev.braid.internal.runtime.harness.StrictStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedStoreTest {
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void behavesAsASortedList(int seed) {
        assertThat(new ShelfScript(new PagedStore(), seed).play())
                .isEqualTo(new ShelfScript(new StrictStore(), seed).play());
    }

    @Test
    void aHotKeyIsReadAPageAtATimeAndLeavesNothing() {
        BytesBackend backend = new BytesBackend();
        KeyedStore store = new KeyedStore(backend, Times.START, 1 << 20);
        List<Long> due = new ArrayList<>();
        Shelf shelf = store.shelf(Shelf.Order.TIME, row -> due.add(row.row().time()));
        Key hot = Key.of(List.of("hot"));
        List<Long> times = LongStream.range(0, 50_000).boxed().collect(Collectors.toList());
        Collections.shuffle(times, new Random(1));
        for (long time : times) {
            store.enter(hot);
            shelf.hold(hot, Fact.of("row", time, null, "v").toRow(0, time), time, 0);
            store.leave();
        }
        store.flush();

        backend.reads = 0;
        store.enter(hot);
        Shelf.Cursor found = shelf.descending(hot, 100, 30_000);
        assertThat(found.next()).isTrue();
        assertThat(found.row().time()).isEqualTo(30_000);
        store.leave();
        assertThat(backend.reads).isLessThan(12);
        assertThat(backend.largestPageBytes()).isLessThan(20_000);

        store.advance(Times.END);
        store.flush();
        assertThat(due).hasSize(50_000).isSorted();
        assertThat(backend.isEmpty()).isTrue();
    }

    @Test
    void valuesThatLeaveTheCacheStayWithTheirPartitions() {
        BytesBackend backend = new BytesBackend();
        KeyedStore store = new KeyedStore(backend, Times.START, 1 << 20);
        KeyedValue<Long> counts = store.value(KeyedValue.COUNTS);
        List<Key> keys = LongStream.range(0, 25_000)
                .mapToObj(number -> Key.of(List.of(number)))
                .toList();
        for (Key key : keys) {
            store.enter(key);
            counts.put(key, Long.valueOf(key.toString()));
            store.leave();
        }

        for (Key key : keys) {
            store.enter(key);
            assertThat(counts.get(key)).isEqualTo(Long.valueOf(key.toString()));
            counts.remove(key);
            store.leave();
        }
        store.flush();
        assertThat(backend.isEmpty()).isTrue();
    }

    @ParameterizedTest(name = "room for {0} bytes")
    @ValueSource(ints = {0, 5_000, 100_000, 1 << 30})
    void everyRowFallsDueOnceAndOnTimeWhereverItsPartitionIs(int room) {
        BytesBackend backend = new BytesBackend();
        KeyedStore store = new KeyedStore(backend, Times.START, room);
        List<Long> waiting = new ArrayList<>();
        List<Long> handed = new ArrayList<>();
        Shelf shelf = store.shelf(Shelf.Order.TIME, row -> handed.add(row.due()));
        Random random = new Random(room);
        for (long clock = 0; clock < 3000; clock += 10) {
            for (int row = 0; row < 30; row++) {
                Key key = Key.of(List.of(random.nextInt(4) == 0 ? -1L : random.nextLong(300)));
                long due = clock + random.nextInt(random.nextBoolean() ? 20 : 500);
                store.enter(key);
                shelf.hold(key, Fact.of("row", due, null, "v").toRow(0, due), due, 0);
                store.leave();
                waiting.add(due);
            }
            if (random.nextInt(40) == 0) {
                store.flush();
            }
            long next = clock + 10;
            store.advance(next);
            assertThat(handed.stream().sorted())
                    .containsExactlyElementsOf(
                            waiting.stream().filter(due -> due < next).sorted().toList());
            waiting.removeIf(due -> due < next);
            handed.clear();
        }
        store.advance(Times.END);
        store.flush();
        assertThat(handed).hasSameSizeAs(waiting);
        assertThat(backend.isEmpty()).isTrue();
    }

    @Test
    void aRowThatSoonLeavesNeverReachesTheBackend() {
        BytesBackend backend = new BytesBackend();
        KeyedStore store = new KeyedStore(backend, Times.START, 10_000);
        Shelf shelf = store.shelf(Shelf.Order.TIME, row -> {});
        for (long time = 0; time < 1000; time++) {
            Key key = Key.of(List.of(time));
            store.enter(key);
            shelf.hold(key, Fact.of("row", time, null, "v").toRow(0, time), time + 5, 0);
            store.leave();
            store.advance(time);
            assertThat(backend.isEmpty()).isTrue();
        }
        store.flush();
        assertThat(backend.isEmpty()).isFalse();
    }
}
