package dev.braid.internal.sql.query;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.sql.catalog.OpenSource;
import dev.braid.internal.sql.catalog.SourceDefinition;
import dev.braid.internal.sql.catalog.TableSettings;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.graph.ScanNode;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans which rows a table keeps. One with a live input, or with {@code REFRESH}, changes as the job runs. */
final class Tables {
    private static final String RECORD_KEY = "rawkey";

    private final Planning planning;

    Tables(Planning planning) {
        this.planning = planning;
    }

    /** The table of a source, whose scan gives the rows. */
    Relation ofSource(SourceDefinition definition, TableSettings settings, OpenSource source, Relation rows) {
        ScanNode scan = source.scan();
        Name name = definition.name();
        boolean live = rows.traits().live();
        if (settings.lookup() && source.canBeReadByKey()) {
            if (settings.isRefreshed() || settings.retained() != null) {
                throw name.span()
                        .error(
                                ErrorCode.INVALID_PROPERTY,
                                "The rows of '" + name.text()
                                        + "' are fetched by key, so REFRESH and RETAIN_SIZE mean nothing.",
                                "Remove them. To ask less often, give CACHE=\"1m\".");
            }
            scan.refreshEvery(0);
            return rows.with(rows.traits().asTable().withLive(true));
        }
        if (settings.isRefreshed()) {
            if (live || definition.readsStandardInput()) {
                throw name.span()
                        .error(
                                ErrorCode.INVALID_PROPERTY,
                                "The table '" + name.text() + "' has REFRESH, but its source cannot be read afresh.",
                                "Remove REFRESH.");
            }
            scan.refreshEvery(settings.refreshNanos());
        }
        Relation table = rows.with(rows.traits().asTable().withLive(live || settings.isRefreshed()));
        Long retained = settings.retained();
        Name key = settings.key();
        if (rows.schema().provenance().metadata().containsKey(RECORD_KEY)) {
            table = ofLog(settings, table, live);
        } else if (live && key != null) {
            Term field = new Term(rows.scope().field(key).expression(), key.text());
            table = table.after(RowNode.newest(table.edge(), List.of(field), true, removal(rows)));
        } else if (live && settings.lookup()) {
            throw planning.refuseOnLive(
                    name.span(),
                    "The lookup table '" + name.text() + "' has a live source, and no key to keep its rows by.",
                    "Add KEY=\"field\".");
        } else if (live && retained == null) {
            throw planning.refuseOnLive(
                    name.span(),
                    "The table '" + name.text() + "' has a live source, and does not say which rows to keep.",
                    "Add KEY=\"field\" for the newest row of each key, or RETAIN_SIZE=\"10\" for the last rows.");
        }
        return retained == null
                ? table
                : table.after(
                        RowNode.lastRows(table.edge(), retained, table.traits().live()));
    }

    /** The table of a log whose records have keys of their own, and in which a tombstone deletes, as in Kafka. */
    private static Relation ofLog(TableSettings settings, Relation log, boolean live) {
        Map<String, Expression> metadata = log.schema().provenance().expressions();
        Term removal = requireNonNull(removal(log));
        Name field = settings.key();
        Relation table = log;
        if (field != null) {
            // A tombstone has no fields, so its record's key stands for the one that it would have had.
            Expression either = new Expression.Call(
                    "case",
                    removal.expression(),
                    requireNonNull(metadata.get("key")),
                    log.scope().field(field).expression());
            table = log.after(
                    RowNode.newest(log.edge(), List.of(new Term(either, field.text())), live, live ? removal : null));
        } else if (settings.retained() == null) {
            Expression key = requireNonNull(metadata.get(RECORD_KEY));
            if (!live) {
                // Where the rows end, those with no key can all be kept.
                Expression place = new Expression.Call(
                        "array_create",
                        requireNonNull(metadata.get("partition")),
                        requireNonNull(metadata.get("offset")));
                key = new Expression.Call("coalesce", key, place);
            }
            table = log.after(
                    RowNode.newest(log.edge(), List.of(new Term(key, "meta(key)")), live, live ? removal : null));
        }
        if (live && (field != null || settings.retained() == null)) {
            return table;
        }
        Expression kept =
                new Expression.Call("=", requireNonNull(metadata.get("rowkind")), new Expression.Literal("upsert"));
        return table.after(RowNode.filter(table.edge(), new Term(kept, "meta(rowkind) = 'upsert'")));
    }

    /** A source can say of each record what it does to its key. */
    private static @Nullable Term removal(Relation rows) {
        Value kind = rows.schema().provenance().metadata().get("rowkind");
        return kind == null
                ? null
                : new Term(
                        new Expression.Call("=", kind.expression(), new Expression.Literal("delete")),
                        "meta(rowkind) = 'delete'");
    }

    /** The table of a query, with a key or none. */
    Relation ofQuery(Name name, Relation rows, List<Term> key) {
        boolean live = rows.traits().live();
        if (!key.isEmpty()) {
            return rows.after(RowNode.newest(rows.edge(), key, live, null))
                    .with(rows.traits().asTable().withTiming(Traits.Timing.WHOLE_INPUT));
        }
        if (live) {
            throw planning.refuseOnLive(
                    name.span(),
                    "The table '" + name.text() + "' would keep every row of a live query.",
                    "Give it a key, as in CREATE TABLE " + name.span().text()
                            + " KEY (id) AS ..., to keep the newest row of each.");
        }
        return rows.with(rows.traits().asTable());
    }

    static BraidException notJoinedToAStream(Span span, String table) {
        return span.error(
                ErrorCode.INVALID_QUERY,
                "The table '" + table + "' changes, so it has rows to give only when a stream is joined to it.",
                "Join a stream to it directly, or read its source as a stream.");
    }
}
