package dev.braid.internal.formats.send;

import dev.braid.row.Row;
import java.util.List;

/**
 * A row on its way into a message.
 *
 * @param row a copy
 * @param payload the row's own part of the message; empty if that is made from all the rows at once
 * @param addresses empty if they are made from all the rows at once
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Piece(Row row, byte[] payload, List<String> addresses) {}
