package dev.braid.internal.memory;

import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.SendSettings;
import dev.braid.internal.formats.send.Transport;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Publishes one sink's messages, in a lane for each of its queries. It never waits: the job asks whether it is full. */
final class Publisher implements Transport {
    private static final List<String> ROW_KINDS = List.of("insert", "update", "upsert", "delete");

    private final Topics topics;
    private final @Nullable String rowKindField;
    private final Function<byte[], List<@Nullable Object>> rowKinds;
    private final boolean keepsFields;
    private final List<Lane> lanes = new ArrayList<>();
    private final BitSet endedQueries = new BitSet();
    private final Map<Integer, Long> sentByLane = new HashMap<>();
    private String lastTopic = "";
    private TopicFilter lastLevels = TopicFilter.of(lastTopic);

    Publisher(Topics topics, @Nullable String rowKindField, SendSettings sending) {
        this.topics = topics;
        this.rowKindField = rowKindField;
        this.rowKinds =
                rowKindField == null ? payload -> List.of() : sending.format().readerOf(rowKindField);
        this.keepsFields = sending.keepsFields();
    }

    void openLane(String name, TopicFilter reach) {
        lanes.add(topics.openLane(name, reach));
    }

    void shareFirstLane() {
        lanes.add(lanes.get(0));
    }

    @Override
    public void send(Outgoing message) {
        if (message.rowCount() == 0 && keepsFields) {
            return;
        }
        String rowKind = rowKindField == null ? null : rowKind(message.payload());
        if (rowKind != null && !ROW_KINDS.contains(rowKind)) {
            message.refuse("its " + rowKindField + " is not one of " + String.join(", ", ROW_KINDS));
            return;
        }
        String topic = message.addresses().get(0);
        if (!topic.equals(lastTopic)) {
            lastTopic = topic;
            lastLevels = TopicFilter.of(topic);
        }
        Lane lane = lanes.get(message.query());
        long number = sentByLane.merge(lane.number(), 1L, Long::sum);
        Message payload = EventDecoder.message(message.payload(), topic, rowKind);
        if (!topics.publish(new Event.Published(lane, number, payload, "delete".equals(rowKind)), lastLevels)) {
            message.countAsUnread();
        }
    }

    @Override
    public boolean isFull(Runnable whenRoom) {
        for (Lane lane : lanes) {
            if (topics.isFull(lane, whenRoom)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void promiseTime(int query, String field, long epochNanos) {
        // After reshaping, a field of that name may hold anything.
        if (keepsFields) {
            topics.promise(new Event.Promised(lanes.get(query), field, epochNanos));
        }
    }

    @Override
    public void endQuery(int query) {
        endedQueries.set(query);
        Lane lane = lanes.get(query);
        if (IntStream.range(0, lanes.size())
                .allMatch(other -> endedQueries.get(other) || !lanes.get(other).equals(lane))) {
            topics.endLane(lane);
        }
    }

    @Override
    public void close() {
        lanes.forEach(topics::endLane);
    }

    /** A row without the field is an upsert. Rows of differing kinds in one message have no one kind. */
    private String rowKind(byte[] payload) {
        Set<String> kinds = new LinkedHashSet<>();
        for (Object kind : rowKinds.apply(payload)) {
            // Protobuf gives a text that was not set as an empty one.
            kinds.add(kind == null || kind.equals("") ? "upsert" : kind.toString());
        }
        return String.join(" and ", kinds);
    }
}
