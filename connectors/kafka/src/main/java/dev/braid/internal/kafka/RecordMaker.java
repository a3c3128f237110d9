package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Layout;
import dev.braid.internal.core.value.Digits;
import dev.braid.internal.formats.send.Address;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Gives a sink's messages their topic, key, headers and timestamp. Any thread may call it. */
final class RecordMaker {
    private static final int NOT_CARRIED = -1;

    private final KafkaSink sink;
    private final List<Address> addresses = new ArrayList<>();
    private final List<String> headerNames;
    private final int firstHeader;

    /** For each query, where its rows' carried cells start. */
    private final int[] firstCarried;

    private final boolean[] isOneValue;
    private final int key;
    private final int headers;
    private final int timestamp;
    private final int tombstone;

    RecordMaker(KafkaSink sink, List<Layout> layouts) {
        this.sink = sink;
        addresses.add(sink.topic());
        if (sink.key() != null) {
            addresses.add(sink.key());
        }
        firstHeader = addresses.size();
        addresses.addAll(sink.headers().values());
        headerNames = List.copyOf(sink.headers().keySet());
        firstCarried = layouts.stream().mapToInt(Layout::width).toArray();
        isOneValue = new boolean[layouts.size()];
        for (int query = 0; query < isOneValue.length; query++) {
            isOneValue[query] = sink.sending().isBinary()
                    && layouts.get(query) instanceof Layout.Columns columns
                    && columns.width() == 1;
        }
        key = sink.carried().indexOf(Metadata.RAWKEY);
        headers = sink.carried().indexOf(Metadata.RAWHEADERS);
        timestamp = sink.carried().indexOf(Metadata.TIMESTAMP);
        tombstone = sink.carried().indexOf(Metadata.TOMBSTONE);
    }

    /** The templates, in the order in which {@link #make} expects their values. */
    List<Address> addresses() {
        return addresses;
    }

    /** The topic, if each of the query's rows is just the parts of a record for it, and else null. */
    @Nullable
    String topicOfWholeRecords(int query) {
        boolean carriesAll = IntStream.of(key, headers, timestamp, tombstone).noneMatch(slot -> slot == NOT_CARRIED);
        boolean addsNothing = sink.topic().isFixed() && addresses.size() == 1;
        return isOneValue[query] && sink.sending().keepsFields() && carriesAll && addsNothing
                ? sink.topic().fixedStart()
                : null;
    }

    boolean isTombstone(int query, Row row) {
        int slot = slot(query, row, tombstone);
        return (slot != NOT_CARRIED && row.bytes()[row.start(slot)] == 't') || (isOneValue[query] && row.isNull(0));
    }

    ProducerRecord<byte[], byte[]> make(Outgoing message) {
        int query = message.query();
        List<String> values = message.addresses();
        Row origin = originOf(message);
        int timeSlot = slot(query, origin, timestamp);
        long time = origin == null || timeSlot == NOT_CARRIED
                ? -1
                : Digits.read(origin.bytes(), origin.start(timeSlot), origin.end(timeSlot));
        boolean deletes = origin != null && message.rowCount() == 1 && isTombstone(query, origin);
        return new ProducerRecord<>(
                values.get(0),
                null,
                time < 0 ? null : time,
                sink.key() != null ? values.get(1).getBytes(UTF_8) : carriedKey(query, origin),
                deletes ? null : message.payload(),
                headersOf(query, origin, values));
    }

    /** The row whose metadata the message keeps. One of several rows keeps none unless they all have one key. */
    private @Nullable Row originOf(Outgoing message) {
        List<Row> rows = message.rows();
        for (int index = 1; index < rows.size(); index++) {
            if (!Arrays.equals(
                    carriedKey(message.query(), rows.get(0)), carriedKey(message.query(), rows.get(index)))) {
                return null;
            }
        }
        return rows.isEmpty() ? null : rows.get(0);
    }

    private byte @Nullable [] carriedKey(int query, @Nullable Row row) {
        int slot = slot(query, row, key);
        return row == null || slot == NOT_CARRIED
                ? null
                : Arrays.copyOfRange(row.bytes(), row.start(slot), row.end(slot));
    }

    private @Nullable List<Header> headersOf(int query, @Nullable Row row, List<String> values) {
        int slot = slot(query, row, headers);
        if (slot == NOT_CARRIED && headerNames.isEmpty()) {
            return null;
        }
        List<Header> all = row == null || slot == NOT_CARRIED
                ? new ArrayList<>()
                : RawHeaders.decode(row.bytes(), row.start(slot), row.end(slot));
        all.removeIf(header -> headerNames.contains(header.key()));
        for (int index = 0; index < headerNames.size(); index++) {
            all.add(new RecordHeader(
                    headerNames.get(index), values.get(firstHeader + index).getBytes(UTF_8)));
        }
        return all;
    }

    /** The slot of one of the carried cells, if the row has a value there. */
    private int slot(int query, @Nullable Row row, int carried) {
        int slot = firstCarried[query] + carried;
        return row == null || carried == NOT_CARRIED || row.isNull(slot) ? NOT_CARRIED : slot;
    }
}
