package dev.braid.internal.formats.send;

import dev.braid.connector.Refusal;
import dev.braid.row.Row;
import java.util.List;
import java.util.function.Consumer;

/** One message, ready to be sent. It may be kept, and used on any thread. */
public final class Outgoing {
    private final int query;
    private final byte[] payload;
    private final List<Row> rows;
    private final List<String> addresses;
    private final Refusals refusals;
    private volatile boolean refused;

    Outgoing(int query, byte[] payload, List<Row> rows, List<String> addresses, Refusals refusals) {
        this.query = query;
        this.payload = payload;
        this.rows = rows;
        this.addresses = addresses;
        this.refusals = refusals;
    }

    /** An index into the layouts that the sink was started with. */
    public int query() {
        return query;
    }

    public byte[] payload() {
        return payload;
    }

    /** Copies of the rows, before any reshaping. A result with no rows has none. */
    public List<Row> rows() {
        return rows;
    }

    public int rowCount() {
        return rows.size();
    }

    /** The value of each {@link Address} that the writer was given, in order. */
    public List<String> addresses() {
        return addresses;
    }

    /** Sets the rows aside as failed. The detail is a phrase in lower case. */
    public void refuse(String detail) {
        refusals.atOnce(() -> {
            refused = true;
            rows.forEach(row -> refusals.accept(new Refusal.Failed(query, row, detail)));
        });
    }

    boolean isRefused() {
        return refused;
    }

    /** Where refusals go, for a transport that keeps the rows and not the message. */
    public Consumer<Refusal> refusals() {
        return refusals;
    }

    /** Counts the rows as published while nobody was reading. */
    public void countAsUnread() {
        if (!rows.isEmpty()) {
            refusals.accept(new Refusal.Unread(query, rows.size()));
        }
    }
}
