package dev.braid.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.connector.Chunk;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.internal.core.value.JsonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads one result to its end. An outage fails it, since a second reading need not have the same rows. */
final class WholeReader implements SourceReader {
    private final Query query;
    private final Session session;
    private final Database database;
    private final RowChunks chunks;

    /** Null unless the job keeps state. */
    private final @Nullable WholePlace place;

    private final boolean wasAtEnd;
    private final long rowsHadBefore;
    private final long checksumBefore;
    private final int[] checkedColumns;
    private final CRC32C checksum = new CRC32C();
    private Query.@Nullable Cursor cursor;
    private long rowsRead;

    WholeReader(Query query, Session session, Database database, Selection selection, @Nullable WholePlace place) {
        this.query = query;
        this.session = session;
        this.database = database;
        this.place = place;
        this.wasAtEnd = place != null && place.isAtEnd();
        this.rowsHadBefore = place == null ? 0 : place.rows;
        this.checksumBefore = place == null ? 0 : place.checksum;
        this.chunks = new RowChunks(selection, query.columns(), rowsHadBefore);
        List<String> names = Column.names(query.columns());
        if (place != null && rowsHadBefore == 0) {
            place.columns = names;
        }
        this.checkedColumns = place == null
                ? new int[0]
                : place.columns.stream().mapToInt(names::indexOf).toArray();
    }

    @Override
    public @Nullable Chunk next() {
        if (wasAtEnd) {
            return null;
        }
        if (place == null) {
            List<List<@Nullable Object>> rows = fetch();
            return rows.isEmpty() ? null : chunks.of(rows, () -> {});
        }
        List<List<@Nullable Object>> rows = fetchUnseen(place);
        long reached = rowsRead;
        long checksumReached = checksum.getValue();
        if (requireNonNull(cursor).hasEnded()) {
            place.total = reached;
        }
        return rows.isEmpty()
                ? null
                : chunks.of(rows, () -> {
                    place.rows = reached;
                    place.checksum = checksumReached;
                });
    }

    @Override
    public void close() {
        session.close();
    }

    private List<List<@Nullable Object>> fetch() {
        return session.once(connection -> {
            cursor = cursor != null ? cursor : query.stream(connection, database);
            return cursor.next();
        });
    }

    private List<List<@Nullable Object>> fetchUnseen(WholePlace reached) {
        List<List<@Nullable Object>> unseen = new ArrayList<>();
        boolean hasMore = true;
        while (unseen.isEmpty() && hasMore) {
            List<List<@Nullable Object>> rows = fetch();
            hasMore = !rows.isEmpty();
            for (List<@Nullable Object> row : rows) {
                addToChecksum(row);
                if (++rowsRead > rowsHadBefore) {
                    unseen.add(row);
                } else if (rowsRead == rowsHadBefore && checksum.getValue() != checksumBefore) {
                    throw changed(reached);
                }
            }
        }
        if (rowsRead < rowsHadBefore) {
            throw changed(reached);
        }
        return unseen;
    }

    private void addToChecksum(List<@Nullable Object> row) {
        List<@Nullable Object> checked = new ArrayList<>(checkedColumns.length);
        for (int column : checkedColumns) {
            checked.add(column < 0 ? null : row.get(column));
        }
        checksum.update(JsonWriter.toJson(checked).getBytes(UTF_8));
    }

    private BraidException changed(WholePlace reached) {
        return reached.mismatch("its first " + rowsHadBefore
                + " rows are not those that it had read, or no primary key or ORDER BY keeps them in order");
    }
}
