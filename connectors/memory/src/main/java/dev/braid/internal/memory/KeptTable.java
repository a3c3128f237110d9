package dev.braid.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.formats.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The newest record of each key of a topic, for rules that start later. {@link Topics} guards it. */
final class KeptTable {
    private final TopicFilter filter;
    private final String keyField;
    private final Map<Key, Event.Published> newest = new LinkedHashMap<>();

    KeptTable(TopicFilter filter, String keyField) {
        this.filter = filter;
        this.keyField = keyField;
    }

    TopicFilter filter() {
        return filter;
    }

    /** Returns whether the message had a record with a key. */
    boolean apply(Event.Published published, String topic) {
        boolean applied = false;
        for (Map<?, ?> record : Payloads.records(published.message().payload())) {
            Object value = Payloads.field(record, keyField);
            if (value != null) {
                applied = true;
                Key key = Key.of(List.of(value));
                newest.remove(key);
                if (!published.deletes()) {
                    Message alone =
                            EventDecoder.message(JsonWriter.toJson(record).getBytes(UTF_8), topic, null);
                    newest.put(key, new Event.Published(published.lane(), published.number(), alone, false));
                }
            }
        }
        return applied;
    }

    /** As its writers published them, oldest first. Each lane is ended, so that none which has stopped is waited for. */
    List<Event> contents() {
        List<Event> events = new ArrayList<>(newest.values());
        newest.values().stream().map(Event::lane).distinct().forEach(lane -> events.add(new Event.Ended(lane)));
        return events;
    }
}
