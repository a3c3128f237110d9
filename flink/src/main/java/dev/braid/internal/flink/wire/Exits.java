package dev.braid.internal.flink.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Sends each envelope out of an operator by the side output of its route. */
public final class Exits implements Consumer<Envelope> {
    private final Output<?> output;
    private final List<OutputTag<Envelope>> tags = new ArrayList<>();
    private final StreamRecord<Envelope> record = new StreamRecord<>(Envelope.ofReport(new byte[0]));

    public Exits(Output<?> output) {
        this.output = output;
    }

    @Override
    public void accept(Envelope envelope) {
        int index = envelope.route() - Envelope.REPORTS;
        while (tags.size() <= index) {
            tags.add(Envelope.exitOf(tags.size() + Envelope.REPORTS));
        }
        output.collect(tags.get(index), record.replace(envelope));
    }
}
