package dev.braid.internal.flink.source;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.Exits;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Follows a source in its task and sends each envelope its own way, since one of Flink's sources has only one output. */
public final class SourceExits extends AbstractStreamOperator<Envelope>
        implements OneInputStreamOperator<Envelope, Envelope> {
    private static final long serialVersionUID = 1;

    private transient @Nullable Exits exits;

    @Override
    public void open() {
        exits = new Exits(output);
    }

    @Override
    public void processElement(StreamRecord<Envelope> element) {
        requireNonNull(exits).accept(element.getValue());
    }
}
