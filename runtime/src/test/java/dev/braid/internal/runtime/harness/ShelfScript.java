package dev.braid.internal.runtime.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A random series of holds, searches and moves of the clock, which notes all that a store gives back. */
public final class ShelfScript {
    private static final int ACTIONS = 3000;
    private static final int ACTIONS_PER_MOVE = 1100;
    private static final List<Long> BUDGETS = List.of(0L, 50_000L, 1_000_000L);

    private Store store;
    private final Random random;
    private final List<Shelf> shelves = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private final int keys;
    private final int disorder;
    private long clock;
    private long rows;

    public ShelfScript(Store store, int seed) {
        this.random = new Random(seed);
        this.keys = List.of(1, 3, 40, 400).get(seed % 4);
        this.disorder = List.of(2, 10, 60).get(seed % 3);
        declareOn(store);
    }

    private void declareOn(Store next) {
        store = next;
        shelves.clear();
        for (Shelf.Order order : List.of(Shelf.Order.TIME, Shelf.Order.ARRIVAL)) {
            int index = shelves.size();
            shelves.add(store.shelf(order, due -> onDue(shelves.get(index), due)));
        }
    }

    public List<String> play() {
        for (int action = 0; action < ACTIONS; action++) {
            if (action % ACTIONS_PER_MOVE == ACTIONS_PER_MOVE - 1 && store instanceof EngineStore engine) {
                engine.moveTo(EngineStore.within(BUDGETS.get((action + keys) % BUDGETS.size())), this::declareOn);
            }
            Shelf shelf = shelves.get(random.nextInt(shelves.size()));
            Key key = Key.of(List.of("key " + random.nextInt(keys)));
            int choice = random.nextInt(20);
            if (choice < 13) {
                store.call(key, () -> hold(shelf, key));
            } else if (choice < 19) {
                store.call(key, () -> walk(shelf, key));
            } else {
                clock += random.nextInt(4);
                advance(clock);
            }
        }
        advance(Times.END);
        assertThat(store.isEmpty()).isTrue();
        return log;
    }

    private void advance(long time) {
        boolean more = true;
        while (more) {
            more = store.handleDue(time);
        }
        log.add("now " + store.now());
    }

    private void hold(Shelf shelf, Key key) {
        // Some rows are too large to share a page, and a few are larger than one.
        int size = random.nextInt(30) == 0
                ? 3000 + random.nextInt(random.nextBoolean() ? 2000 : 60_000)
                : random.nextInt(60);
        long time = clock + random.nextInt(disorder);
        Fact fact = Fact.of(
                "row " + ++rows,
                time,
                null,
                Character.toString('a' + random.nextInt(26)).repeat(size));
        long due = random.nextInt(40) == 0 ? Times.END : time + 3L * random.nextInt(3) - 1;
        shelf.hold(random.nextInt(10) == 0 ? null : key, fact.toRow(random.nextInt(2), rows), due, random.nextInt());
    }

    private void walk(Shelf shelf, Key key) {
        long from = random.nextInt(4) == 0 ? Times.START : clock - 3 + random.nextInt(disorder + 3);
        long to = random.nextInt(4) == 0 ? Times.END : clock - 3 + random.nextInt(disorder + 3);
        Shelf.Cursor cursor = random.nextBoolean() ? shelf.ascending(key, from, to) : shelf.descending(key, from, to);
        int rowsPerRelease = random.nextInt(8) == 0 ? 1 : 12;
        for (int steps = random.nextInt(20); steps > 0 && cursor.next(); steps--) {
            note("found", cursor);
            if (random.nextInt(rowsPerRelease) == 0) {
                cursor.release();
            } else {
                cursor.mark(random.nextInt());
            }
        }
    }

    private void onDue(Shelf shelf, Shelf.Due due) {
        note("at " + store.now() + " under " + due.key(), due);
        int choice = random.nextInt(6);
        if (choice == 0 && due.due() != Times.END) {
            due.postpone(due.due() + 1 + random.nextInt(disorder));
        } else if (choice == 1 && due.key() != null) {
            walk(shelf, due.key().copy());
        }
    }

    private void note(String event, Shelf.Held held) {
        Row row = held.row();
        int contents = Arrays.hashCode(row.copy().bytes());
        log.add(event + ": " + row.value(Fact.ID) + " due " + held.due() + " marks " + held.marks() + " bytes "
                + contents);
    }
}
