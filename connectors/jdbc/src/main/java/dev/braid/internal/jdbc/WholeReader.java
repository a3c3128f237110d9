package dev.braid.internal.jdbc;

import dev.braid.connector.Chunk;
import dev.braid.connector.SourceReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one result to its end. An outage fails it, since a second reading need not have the same rows. */
final class WholeReader implements SourceReader {
    private final Query query;
    private final Session session;
    private final Database database;
    private final RowChunks chunks;
    private Query.@Nullable Cursor cursor;

    WholeReader(Query query, Session session, Database database, RowChunks chunks) {
        this.query = query;
        this.session = session;
        this.database = database;
        this.chunks = chunks;
    }

    @Override
    public @Nullable Chunk next() {
        List<List<@Nullable Object>> rows = session.once(connection -> {
            cursor = cursor != null ? cursor : query.stream(connection, database);
            return cursor.next();
        });
        return rows.isEmpty() ? null : chunks.of(rows);
    }

    @Override
    public void close() {
        session.close();
    }
}
