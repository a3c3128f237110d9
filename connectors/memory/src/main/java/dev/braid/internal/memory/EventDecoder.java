package dev.braid.internal.memory;

import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageChunks;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessagePositions;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a reader the records and the news of its lanes. A record's part is its lane's number. */
final class EventDecoder {
    static final List<String> METADATA = List.of("topic", "rowkind");

    private final MessageChunks chunks;

    EventDecoder(MessageFormat format, Selection selection) {
        this.chunks = format.chunks(selection, List.of(), METADATA);
    }

    static Message message(byte[] payload, String topic, @Nullable String rowKind) {
        return new Message(payload, Arrays.asList(topic, rowKind));
    }

    void decode(List<Event> events, RecordSink records) {
        for (Event event : events) {
            int part = event.lane().number();
            if (event instanceof Event.Published published) {

                chunks.of(List.of(published.message()), MessagePositions.inPart(part, published.number()))
                        .decode(records);
            } else if (event instanceof Event.Promised promise) {
                records.promiseTime(part, promise.field(), promise.epochNanos());
            } else if (event instanceof Event.Opened) {
                records.openLane(part);
            } else {
                records.endLane(part);
            }
        }
    }
}
