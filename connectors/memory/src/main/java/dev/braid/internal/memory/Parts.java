package dev.braid.internal.memory;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The lanes that one reader has heard from, as the parts of its source. A writer that is restarted gets its part again,
 * and with it its time. Any thread may call it.
 */
final class Parts {
    /** Only the job's thread changes one. */
    static final class Part {
        final int number;
        final Lane lane;
        long lastMessage;
        boolean isOpen;

        private Part(int number, Lane lane) {
            this.number = number;
            this.lane = lane;
        }
    }

    private final Map<String, Part> byKey = new HashMap<>();
    private final NavigableMap<Integer, Part> byNumber = new TreeMap<>();

    /** A new part has its lane's number if that is free, so that ties go to the writer that started first. */
    synchronized Part of(Lane lane) {
        Part part = byKey.get(lane.key());
        return part != null
                ? part
                : add(byNumber.containsKey(lane.number()) ? byNumber.lastKey() + 1 : lane.number(), lane);
    }

    synchronized Optional<Lane> laneOf(int number) {
        return Optional.ofNullable(byNumber.get(number)).map(part -> part.lane);
    }

    synchronized List<Part> all() {
        return List.copyOf(byNumber.values());
    }

    synchronized void save(StateWriter out) {
        out.writeLong(byNumber.size());
        for (Part part : byNumber.values()) {
            out.writeLong(part.number);
            part.lane.save(out);
            out.writeLong(part.lastMessage);
            out.writeBoolean(part.isOpen);
        }
    }

    synchronized void restore(StateReader in) {
        for (int count = in.readCount(); count > 0; count--) {
            Part part = add(in.readInt(), Lane.restore(in));
            part.lastMessage = in.readLong();
            part.isOpen = in.readBoolean();
        }
    }

    private Part add(int number, Lane lane) {
        Part part = new Part(number, lane);
        byKey.put(lane.key(), part);
        byNumber.put(number, part);
        return part;
    }
}
