package dev.braid.internal.memory;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.message.Message;
import java.util.function.UnaryOperator;

/** Spells events for a journal or a checkpoint. */
final class EventBytes {
    private static final int OPENED = 1;
    private static final int PUBLISHED = 2;
    private static final int PROMISED = 3;
    private static final int ENDED = 4;
    private static final int ROLL_CALL = 5;

    private EventBytes() {}

    static void write(Event event, StateWriter out) {
        if (event instanceof Event.Published published) {
            begin(PUBLISHED, published, out);
            out.writeLong(published.number());
            published.message().save(out, EventDecoder.METADATA.size());
            out.writeBoolean(published.deletes());
        } else if (event instanceof Event.Promised promise) {
            begin(PROMISED, promise, out);
            out.writeText(promise.field());
            out.writeLong(promise.epochNanos());
        } else if (event instanceof Event.OfLane news) {
            begin(news instanceof Event.Opened ? OPENED : ENDED, news, out);
        } else if (event instanceof Event.RollCall present) {
            out.writeLong(ROLL_CALL);
            out.writeTexts(present.keys());
        }
    }

    static Event read(StateReader in) {
        return switch (in.readInt()) {
            case OPENED -> new Event.Opened(Lane.restore(in));
            case PUBLISHED ->
                new Event.Published(
                        Lane.restore(in),
                        in.readLong(),
                        Message.restore(in, EventDecoder.METADATA.size(), UnaryOperator.identity()),
                        in.readBoolean());
            case PROMISED -> new Event.Promised(Lane.restore(in), in.readText(), in.readLong());
            case ENDED -> new Event.Ended(Lane.restore(in));
            case ROLL_CALL -> new Event.RollCall(in.readTexts());
            default -> throw StateReader.damaged("a memory topic's event is of no known kind");
        };
    }

    private static void begin(int kind, Event.OfLane event, StateWriter out) {
        out.writeLong(kind);
        event.lane().save(out);
    }
}
