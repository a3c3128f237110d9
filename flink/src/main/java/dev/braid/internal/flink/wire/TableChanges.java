package dev.braid.internal.flink.wire;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gathers what one swap or update does to a table that changes, and sends each key's part in one envelope. Sent one by one,
 * a stream's row could come between the old row's leaving and the new one's coming, and meet neither.
 */
public final class TableChanges implements Consumer<Envelope> {
    private static final byte GIVES = 0;
    private static final byte RETRACTS = 1;

    private final int route;
    private final Consumer<Envelope> exits;
    private Map<Key, ByteOutput> byKey = new LinkedHashMap<>();

    public TableChanges(int route, Consumer<Envelope> exits) {
        this.route = route;
        this.exits = exits;
    }

    /** Gives the envelopes that were gathered into this one, in their order. */
    public static void unpack(Envelope gathered, Consumer<Envelope> changes) {
        byte[] bytes = gathered.bytes();
        int at = gathered.from();
        while (at < gathered.from() + gathered.length()) {
            Row row = new Row(bytes, at + 1);
            changes.accept(Envelope.of(gathered.route(), bytes[at] == RETRACTS, gathered.key(), row));
            at += 1 + row.sizeInBytes();
        }
    }

    @Override
    public void accept(Envelope change) {
        ByteOutput ofKey = byKey.computeIfAbsent(change.key().copy(), key -> new ByteOutput(1 + change.length()));
        ofKey.write(change.retracts() ? RETRACTS : GIVES);
        ofKey.write(change.bytes(), change.from(), change.from() + change.length());
    }

    /** For when the table is whole again, and before its time is told. */
    public void send() {
        if (!byKey.isEmpty()) {
            Map<Key, ByteOutput> gathered = byKey;
            byKey = new LinkedHashMap<>();
            gathered.forEach(
                    (key, bytes) -> exits.accept(new Envelope(route, false, key, bytes.array(), 0, bytes.size())));
        }
    }
}
