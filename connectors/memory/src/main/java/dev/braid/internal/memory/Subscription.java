package dev.braid.internal.memory;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What has been published for one reader, and not yet read. Any thread may call it. */
final class Subscription implements PolledReader {
    /** Past this, writers stop reading their own sources. What they already have under way still comes. */
    private static final int CAPACITY_BYTES = 1 << 20;

    private static final int CHUNK_BYTES = 128 << 10;

    /** Roughly what an event costs besides its payload. */
    private static final int OVERHEAD_BYTES = 96;

    private final Topics topics;
    private final TopicFilter filter;
    private final EventDecoder decoder;
    private final Consumer<String> warnings;
    private final Deque<Event> events = new ArrayDeque<>();
    private final Map<Integer, Integer> waitingByLane = new HashMap<>();
    private final Map<Integer, String> laneNames = new HashMap<>();
    private final Set<Runnable> heldBack = new LinkedHashSet<>();
    private Runnable whenReady = () -> {};
    private long heldBytes;
    private boolean ended;

    Subscription(Topics topics, TopicFilter filter, EventDecoder decoder, Consumer<String> warnings) {
        this.topics = topics;
        this.filter = filter;
        this.decoder = decoder;
        this.warnings = warnings;
    }

    TopicFilter filter() {
        return filter;
    }

    synchronized void add(Event event) {
        laneNames.putIfAbsent(event.lane().number(), event.lane().name());
        waitingByLane.merge(event.lane().number(), 1, Integer::sum);
        heldBytes += cost(event);
        events.add(event);
        if (events.size() == 1) {
            whenReady.run();
        }
    }

    synchronized boolean isFull(Runnable whenRoom) {
        if (heldBytes < CAPACITY_BYTES) {
            return false;
        }
        heldBack.add(whenRoom);
        return true;
    }

    synchronized boolean hasWaiting(int lane) {
        return waitingByLane.getOrDefault(lane, 0) > 0;
    }

    synchronized @Nullable String laneName(int lane) {
        return laneNames.get(lane);
    }

    /** Nothing more will be added. */
    synchronized void end() {
        ended = true;
        whenReady.run();
        releaseWriters();
    }

    @Override
    public synchronized boolean isReady() {
        return ended || !events.isEmpty();
    }

    @Override
    public synchronized void whenReady(Runnable listener) {
        whenReady = listener;
    }

    @Override
    public synchronized @Nullable Chunk next() {
        List<Event> taken = new ArrayList<>();
        long before = heldBytes;
        while (!events.isEmpty() && before - heldBytes < CHUNK_BYTES) {
            Event event = events.remove();
            waitingByLane.merge(event.lane().number(), -1, Integer::sum);
            heldBytes -= cost(event);
            taken.add(event);
        }
        if (heldBytes < CAPACITY_BYTES / 2) {
            releaseWriters();
        }
        return taken.isEmpty() && ended ? null : records -> decoder.decode(taken, records);
    }

    @Override
    public boolean drain() {
        topics.drain(this);
        return true;
    }

    @Override
    public Chunk abandon() {
        topics.unsubscribe(this);
        List<Event> rest = takeAll();
        return records -> decoder.decode(rest, records);
    }

    @Override
    public void close() {
        topics.unsubscribe(this);
        long lost = takeAll().stream().filter(Event.Published.class::isInstance).count();
        if (lost > 0) {
            warnings.accept("stopped with " + lost + " published messages still unread.");
        }
    }

    private synchronized List<Event> takeAll() {
        List<Event> all = List.copyOf(events);
        events.clear();
        return all;
    }

    private void releaseWriters() {
        heldBack.forEach(Runnable::run);
        heldBack.clear();
    }

    private static long cost(Event event) {
        return OVERHEAD_BYTES
                + (event instanceof Event.Published published
                        ? published.message().payload().length
                        : 0L);
    }
}
