package dev.braid.internal.jdbc;

import dev.braid.connector.Layout;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes each batch of rows in one transaction. If the table refuses one of them, only that one is set aside. */
final class TableWriter implements SinkWriter {
    private record Entry(int query, Row row, Changes.Change change) {}

    private final List<Layout> layouts;
    private final Changes changes;
    private final Session session;
    private final Database database;
    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();

    TableWriter(List<Layout> layouts, Changes changes, Session session, Database database) {
        this.layouts = layouts;
        this.changes = changes;
        this.session = session;
        this.database = database;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Entry> entries = new ArrayList<>();
        List<Refusal> unfit = new ArrayList<>();
        for (Row row : rows) {
            try {
                Map<?, ?> record = record(layouts.get(query), row);
                if (record != null) {
                    entries.add(new Entry(query, row.copy(), changes.of(record)));
                }
            } catch (ValueException e) {
                unfit.add(new Refusal.Failed(query, row.copy(), e.problem()));
            }
        }
        return () -> {
            refusals.addAll(unfit);
            write(entries);
        };
    }

    @Override
    public List<Refusal> takeRefusals() {
        return Stream.generate(refusals::poll).takeWhile(Objects::nonNull).toList();
    }

    /** A parcel is committed by the time it has been delivered. */
    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {
        session.close();
    }

    /** Null for the row that stands for an empty window. */
    private static @Nullable Map<?, ?> record(Layout layout, Row row) {
        return layout instanceof Layout.Columns columns ? new RowMap(columns.names(), row) : (Map<?, ?>) row.value(0);
    }

    /** Halving finds a few bad rows among many in few round trips, and keeps the order of the rest. */
    private void write(List<Entry> entries) {
        Optional<String> objection =
                entries.isEmpty() ? Optional.empty() : session.persistently(connection -> commit(entries, connection));
        if (objection.isPresent() && entries.size() == 1) {
            refusals.add(new Refusal.Failed(
                    entries.get(0).query(), entries.get(0).row(), "the table refused it: " + objection.get()));
        } else if (objection.isPresent()) {
            write(entries.subList(0, entries.size() / 2));
            write(entries.subList(entries.size() / 2, entries.size()));
        }
    }

    /** Returns why none was written, if the fault is in one of the rows. */
    private Optional<String> commit(List<Entry> entries, Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        try {
            for (int next = 0; next < entries.size(); ) {
                next = executeAlike(entries, next, connection);
            }
            connection.commit();
            return Optional.empty();
        } catch (SQLException e) {
            if (!database.isAboutTheRow(e)) {
                throw e;
            }
            connection.rollback();
            return Optional.of(SqlStates.reason(e));
        }
    }

    /** Sends a run of rows that have one statement as a batch, and returns where it ends. */
    private int executeAlike(List<Entry> entries, int from, Connection connection) throws SQLException {
        String sql = entries.get(from).change().sql();
        int next = from;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (; next < entries.size() && entries.get(next).change().sql().equals(sql); next++) {
                Bindings.bind(statement, entries.get(next).change().values(), database);
                statement.addBatch();
            }
            statement.executeBatch();
        }
        return next;
    }
}
