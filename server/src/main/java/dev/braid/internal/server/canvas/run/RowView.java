package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.function.Comparisons;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.tally.ReportWriter;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.report.RowMarks;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.profile.ValueType;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The kept rows of a port that meet a query, in its order. */
public final class RowView {
    private static final int ROWS_FOR_TYPES = 200;

    /** An empty text asks for nothing. */
    public record Query(String node, String port, String sort, boolean descending, String search, String status) {}

    private record Keyed(Row row, @Nullable Object key) {}

    private final CanvasRun run;
    private final Query query;
    private final Draft draft;
    private final Tap.Contents contents;
    private final List<String> columns;
    private final List<Row> rows;

    private RowView(CanvasRun run, Query query) {
        this.run = run;
        this.query = query;
        this.draft = run.node(query.node());
        this.contents = run.taps.of(draft, query.port()).contents();
        this.columns = columns();
        this.rows = sorted(contents.rows().stream().filter(this::meetsTheQuery).toList());
    }

    /** A grid asks for page after page of one view, so the last is used again if no row has come since. */
    public static RowView of(CanvasRun run, Query query) {
        RowView last = run.lastView.get();
        if (last != null
                && last.query.equals(query)
                && last.contents.produced()
                        == run.taps.of(last.draft, query.port()).produced()) {
            return last;
        }
        RowView view = new RowView(run, query);
        run.lastView.set(view);
        return view;
    }

    public Map<String, Object> page(int offset, int limit) {
        Profile start = Profile.of(contents.rows().stream()
                .limit(ROWS_FOR_TYPES)
                .map(contents::fieldsOf)
                .toList());
        List<Map<String, String>> typed = columns.stream()
                .map(name -> Map.of(
                        "name",
                        name,
                        "type",
                        start.column(name)
                                .map(Column::type)
                                .orElse(ValueType.EMPTY)
                                .label()))
                .toList();
        return Map.of(
                "columns",
                typed,
                "produced",
                contents.produced(),
                "kept",
                (long) contents.rows().size(),
                "total",
                (long) rows.size(),
                "rows",
                rows.stream().skip(offset).limit(limit).map(this::row).toList());
    }

    /** In a format of the file connector, with its guards. */
    public void write(String format, OutputStream out) {
        Environment toTheReply = new Environment() {
            @Override
            public OutputStream standardOutput() {
                return out;
            }

            @Override
            public void warn(String warning) {
                run.site.log().warn("download: " + warning);
            }
        };
        Endpoint reply = new Endpoint(
                draft.name,
                "file",
                Map.of("PATH", "-", "FORMAT", format),
                run.site.data().path());
        Layout layout = draft.summarized == null ? contents.layout() : new Layout.Columns(columns);
        try (SinkWriter writer = Connectors.installed(toTheReply).sink(reply).start(List.of(layout))) {
            for (int from = 0; from < rows.size(); from += ROWS_FOR_TYPES) {
                RowBuffer some = new RowBuffer();
                rows.subList(from, Math.min(rows.size(), from + ROWS_FOR_TYPES)).forEach(some::add);
                writer.encode(0, some).deliver();
            }
            if (writer instanceof ReportWriter report) {
                report.summarize(run.tally());
            }
            writer.finish();
        }
    }

    /**
     * Schemaless rows that have not come yet are expected to have the fields that the canvas knows of. A summary that is
     * there only to mark the rows by is not shown.
     */
    private List<String> columns() {
        return !contents.columns().isEmpty() && draft.summarized == null
                ? contents.columns()
                : requireNonNull(Taps.portsOf(draft).get(query.port())).fields().stream()
                        .map(Field::name)
                        .toList();
    }

    private Map<String, Object> row(Row row) {
        Map<String, @Nullable Object> fields = contents.fieldsOf(row);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put(
                "cells",
                columns.stream()
                        .map(fields::get)
                        .map(value -> value == null ? null : Values.text(value))
                        .toList());
        RowMarks marks = RowMarks.of(contents.layout(), row);
        if (marks.status() != null || marks.isRed()) {
            json.put("status", requireNonNullElse(marks.status(), Reconcile.Status.DUPLICATE.label()));
            json.put("differing", indexes(marks::differs));
            json.put(
                    "missing",
                    indexes(column -> Objects.equals(fields.get(draft.inputOfColumn.get(column) + "_HasData"), false)));
        }
        return json;
    }

    private List<Long> indexes(Predicate<String> test) {
        return LongStream.range(0, columns.size())
                .filter(index -> test.test(columns.get((int) index)))
                .boxed()
                .toList();
    }

    private boolean meetsTheQuery(Row row) {
        if (!query.status().isEmpty()
                && !query.status().equals(RowMarks.of(contents.layout(), row).status())) {
            return false;
        }
        if (query.search().isEmpty()) {
            return true;
        }
        String wanted = query.search().toLowerCase(Locale.ROOT);
        return columns.stream()
                .map(contents.fieldsOf(row)::get)
                .anyMatch(value -> value != null
                        && Values.text(value).toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** As {@code ORDER BY} has it, with nulls last either way. */
    private List<Row> sorted(List<Row> unsorted) {
        if (query.sort().isEmpty()) {
            return unsorted;
        }
        Comparator<Object> order = Comparisons::order;
        return unsorted.stream()
                .map(row -> {
                    Object value = contents.fieldsOf(row).get(query.sort());
                    return new Keyed(row, value == null ? null : Comparisons.sortable(value));
                })
                .sorted(Comparator.comparing(
                        Keyed::key, Comparator.nullsLast(query.descending() ? order.reversed() : order)))
                .map(Keyed::row)
                .toList();
    }
}
