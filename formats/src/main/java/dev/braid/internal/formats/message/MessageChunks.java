package dev.braid.internal.formats.message;

import dev.braid.connector.Chunk;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.pool.Pool;
import java.util.List;

/** Turns batches of one source's messages into chunks. Any thread may call it. */
public final class MessageChunks {
    private final MessageFormat format;
    private final Selection selection;
    private final List<String> extraNames;
    private final List<String> metadata;
    private final Pool<MessageDecoder> idle = new Pool<>();

    MessageChunks(MessageFormat format, Selection selection, List<String> extraNames, List<String> metadata) {
        this.metadata = List.copyOf(metadata);
        this.format = format;
        this.selection = selection;
        this.extraNames = List.copyOf(extraNames);
    }

    /** The messages are numbered from {@code firstNumber}, as {@link MessagePositions#describe} shows. */
    public Chunk of(List<Message> messages, long firstNumber) {
        return records -> {
            MessageDecoder decoder = idle.take();
            if (decoder == null) {
                decoder = new MessageDecoder(format, selection, extraNames, metadata);
            }
            long number = firstNumber;
            for (Message message : messages) {
                decoder.decode(message, number++, records);
            }
            idle.give(decoder);
        };
    }
}
