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
        KeyedStore store = new KeyedStore(backend, Times.START);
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
        KeyedStore store = new KeyedStore(backend, Times.START);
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
}
