package dev.braid.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Chunk;
import dev.braid.connector.KeyedReader;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the database for the rows of one key at a time. */
final class KeyLookUp implements KeyedReader {
    private final Query query;
    private final List<Column> keyColumns;
    private final Session session;
    private final Database database;
    private final RowChunks chunks;
    private final RecentAnswers recent;

    KeyLookUp(
            Query query,
            List<Column> keyColumns,
            Session session,
            Database database,
            RowChunks chunks,
            RecentAnswers recent) {
        this.query = query;
        this.keyColumns = keyColumns;
        this.session = session;
        this.database = database;
        this.chunks = chunks;
        this.recent = recent;
    }

    @Override
    public Chunk find(List<Object> key) {
        return chunks.of(
                recent.get(Key.of(key), () -> session.persistently(connection -> ask(connection, key))), () -> {});
    }

    @Override
    public void close() {
        session.close();
    }

    /** A value that its column could not hold has no partner there. */
    private List<List<@Nullable Object>> ask(Connection connection, List<Object> key) throws SQLException {
        try {
            List<Object> values = new ArrayList<>();
            for (Object part : key) {
                // As a key, 42.0 is 42, in a column of text too.
                Object plain = part instanceof Number number ? Numbers.shortestSpelling(number) : part;
                values.add(requireNonNull(Bindings.fit(plain, keyColumns.get(values.size()))));
            }
            return query.followedBy("", values).fetch(connection, database);
        } catch (ValueException e) {
            return List.of();
        } catch (SQLException e) {
            if (SqlStates.isAboutAValue(e)) {
                return List.of();
            }
            throw e;
        }
    }
}
