package dev.braid.connector;

import dev.braid.row.Row;

/** Rows that were given to a sink, and that reached nobody. */
public sealed interface Refusal {
    /** An index into the layouts that the sink was started with. */
    int query();

    /**
     * One row that the output cannot take. It is set aside as {@code failed}, and the job goes on.
     *
     * @param row a copy, not one that was lent
     * @param detail a phrase in lower case
     */
    record Failed(int query, Row row, String detail) implements Refusal {}

    /** Rows that were published while nobody was reading. */
    record Unread(int query, long count) implements Refusal {}
}
