package dev.braid.internal.memory;

import dev.braid.connector.Chunk;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.journal.Frame;
import dev.braid.internal.formats.journal.Journal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events that wait for one reader in its journal. Its {@link Subscription} guards it. */
final class EventJournal {
    private final Journal journal;
    private final long firstNewNumber;
    private final Map<String, Long> lastNumberByLane = new HashMap<>();

    EventJournal(Journal journal) {
        this.journal = journal;
        this.firstNewNumber = journal.endNumber();
    }

    Journal journal() {
        return journal;
    }

    /** Returns false, without adding it, if the disk has failed. */
    boolean add(Event event) {
        if (event instanceof Event.OfLane news) {
            lastNumberByLane.put(news.lane().key(), journal.endNumber());
        }
        return journal.append(StateWriter.bytesOf(out -> EventBytes.write(event, out)), () -> {});
    }

    /** What an earlier run left may be of any lane. */
    boolean hasWaiting(Lane lane) {
        return journal.readNumber() <= lastNumberByLane.getOrDefault(lane.key(), firstNewNumber - 1);
    }

    Chunk next(EventDecoder decoder) {
        List<Frame> frames = journal.read();
        return records -> {
            for (Frame frame : frames) {
                records.arrivedAt(frame.arrivalNanos());
                frame.entries().forEach(entry -> decoder.decode(EventBytes.read(new StateReader(entry)), records));
            }
        };
    }
}
