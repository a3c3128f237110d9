package dev.braid.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageFormat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The newest record of each key of a topic, for rules that start later. {@link Topics} guards it. */
final class KeptTable {
    private final TopicFilter filter;
    private final boolean isJson;
    private final Function<byte[], List<@Nullable Object>> keys;
    private final Map<Key, Event.Published> newest = new LinkedHashMap<>();

    KeptTable(TopicFilter filter, MessageFormat format, String keyField) {
        this.filter = filter;
        this.isJson = format.kind() == MessageFormat.Kind.JSON;
        this.keys = format.readerOf(keyField);
    }

    TopicFilter filter() {
        return filter;
    }

    /** Returns whether the message had a record with a key. */
    boolean apply(Event.Published published, String topic) {
        boolean applied = false;
        for (byte[] record : recordsIn(published.message().payload())) {
            for (Object value : keys.apply(record)) {
                if (value != null) {
                    applied = true;
                    Key key = Key.of(List.of(value));
                    newest.remove(key);
                    if (!published.deletes()) {
                        Message alone = EventDecoder.message(record, topic, null);
                        newest.put(key, new Event.Published(published.lane(), published.number(), alone, false));
                    }
                }
            }
        }
        return applied;
    }

    /** As its writers published them, oldest first. Each lane is ended, so that none which has stopped is waited for. */
    List<Event> contents() {
        List<Event> events = new ArrayList<>(newest.values());
        newest.values().stream()
                .map(Event.Published::lane)
                .distinct()
                .forEach(lane -> events.add(new Event.Ended(lane)));
        return events;
    }

    /** Only JSON has several records in a message. What cannot be read is left for a reader to report. */
    private List<byte[]> recordsIn(byte[] payload) {
        try {
            if (isJson && JsonText.parse(new String(payload, UTF_8)) instanceof List<?> records) {
                return records.stream()
                        .map(record -> JsonWriter.toJson(record).getBytes(UTF_8))
                        .toList();
            }
            return List.of(payload);
        } catch (ValueException notJson) {
            return List.of();
        }
    }
}
