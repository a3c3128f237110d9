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

/** Gives a reader the records and the news of its lanes. */
final class EventDecoder {
    static final List<String> METADATA = List.of("topic", "rowkind");

    private final MessageChunks chunks;
    private final Parts parts;

    EventDecoder(MessageFormat format, Selection selection, Parts parts) {
        this.chunks = format.chunks(selection, List.of(), METADATA);
        this.parts = parts;
    }

    static Message message(byte[] payload, String topic, @Nullable String rowKind) {
        return new Message(payload, Arrays.asList(topic, rowKind));
    }

    void decode(Event event, RecordSink records) {
        if (event instanceof Event.OfLane news) {
            decode(news, parts.of(news.lane()), records);
        } else if (event instanceof Event.RollCall present) {
            for (Parts.Part part : parts.all()) {
                if (part.isOpen && !present.keys().contains(part.lane.key())) {
                    decode(new Event.Ended(part.lane), part, records);
                }
            }
        }
    }

    private void decode(Event.OfLane event, Parts.Part part, RecordSink records) {
        part.isOpen = !(event instanceof Event.Ended);
        if (event instanceof Event.Published published) {
            // A writer that is restarted counts from 1 again, but stamps must not go back.
            part.lastMessage = Math.max(part.lastMessage + 1, published.number());
            chunks.of(List.of(published.message()), MessagePositions.inPart(part.number, part.lastMessage))
                    .decode(records);
        } else if (event instanceof Event.Promised promise) {
            records.promiseTime(part.number, promise.field(), promise.epochNanos());
        } else if (event instanceof Event.Opened) {
            records.openLane(part.number);
        } else {
            records.endLane(part.number);
        }
    }
}
