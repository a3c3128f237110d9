package dev.braid.internal.sql.query;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.bind.Aliases;
import dev.braid.internal.sql.bind.Clause;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.catalog.OpenSource;
import dev.braid.internal.sql.catalog.SourceDefinition;
import dev.braid.internal.sql.catalog.TableSettings;
import dev.braid.internal.sql.graph.RejectsNode;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.reconcile.ReconcilePlanner;
import dev.braid.internal.sql.reconcile.Reconciled;
import dev.braid.internal.sql.relation.Inquiry;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Plans what stands after {@code FROM} or {@code JOIN}. Each source and view is planned once, when first read. */
final class InputPlanner {
    private final Planning planning;
    private final Catalog catalog;
    private final Connectors connectors;
    private final Map<String, Name> adoptedTimes;
    private final Function<Query, Relation> queries;
    private final Map<String, Relation> planned = new HashMap<>();
    private final Map<String, Relation> rejects = new HashMap<>();
    private final Set<String> viewsInProgress = new HashSet<>();
    private boolean anySourceIsLive;

    InputPlanner(
            Planning planning,
            Catalog catalog,
            Connectors connectors,
            Map<String, Name> adoptedTimes,
            Function<Query, Relation> queries) {
        this.planning = planning;
        this.catalog = catalog;
        this.connectors = connectors;
        this.adoptedTimes = adoptedTimes;
        this.queries = queries;
    }

    Relation plan(From from) {
        Relation rows = planForJoin(from);
        if (rows.traits().isChangingTable()) {
            throw Tables.notJoinedToAStream(from.span(), rows.alias());
        }
        return rows;
    }

    /** As {@link #plan}, and the rows may be those of a table that changes. */
    Relation planForJoin(From from) {
        From.Origin origin = from.origin();
        if (origin instanceof From.Reconciliation reconciliation) {
            return reconcile(from, reconciliation).rows();
        }
        Relation rows;
        if (origin instanceof From.Named named) {
            SourceDefinition source = catalog.source(named.name().text());
            rows = (source != null ? source(source) : view(named.name()))
                    .named(named.name().text(), named.name().text());
        } else if (origin instanceof From.File file) {
            SourceDefinition source = catalog.file(file);
            rows = source(source).named(stem(file.path().text()), source.name().text());
        } else if (origin instanceof From.Subquery subquery) {
            rows = queries.apply(subquery.query());
        } else if (origin instanceof From.Rejects watched) {
            rows = rejects(watched.input());
        } else {
            rows = deduplicate(from.span(), (From.Deduplication) origin);
        }
        return rows.named(from.alias() == null ? rows.alias() : from.alias().text(), rows.declaredName());
    }

    Reconciled reconcile(From from, From.Reconciliation reconciliation) {
        List<Relation> sides = new ArrayList<>();
        for (From.Side side : reconciliation.sides()) {
            sides.add(plan(side.input()));
        }
        return new ReconcilePlanner(planning).plan(from, reconciliation, sides);
    }

    private Relation source(SourceDefinition definition) {
        String name = definition.name().text();
        Relation rows = planned.get(name);
        if (rows == null) {
            OpenSource source = new OpenSource(definition, adoptedTimes.get(name), connectors, planning);
            anySourceIsLive |= source.isLive();
            Inquiry inquiry = planning.inquiry();
            // A rule's streams are defined apart from its text.
            if (inquiry != null && !planning.dialect().isRule()) {
                inquiry.noteSource(name, definition.written());
            }
            if (source.isLiveStandardInput()) {
                planning.noteLiveStandardInput();
            }
            Traits traits = Traits.ofSource(source.isLive(), source.scan().timeCell() != null, source.zone());
            rows = Relation.of(source.scan(), source.schema(), name, traits);
            TableSettings table = definition.tableSettings();
            rows = table != null
                    ? new Tables(planning).ofSource(definition, table, source, rows)
                    : RuleStreams.prepare(planning.dialect(), rows);
            planned.put(name, rows);
        }
        return rows;
    }

    private Relation view(Name name) {
        Statement.CreateView view = catalog.view(name);
        Relation rows = planned.get(name.text());
        if (rows != null) {
            return rows;
        }
        if (!viewsInProgress.add(name.text())) {
            throw name.span()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            "'" + name.text() + "' is defined in terms of itself.",
                            "Read from another stream or view here.");
        }
        rows = queries.apply(view.query());
        if (view.table()) {
            rows = new Tables(planning).ofQuery(view.name(), rows, key(rows.named(name.text(), null), view.key()));
        }
        planned.put(name.text(), rows);
        return rows;
    }

    private Relation deduplicate(Span span, From.Deduplication deduplication) {
        Relation input = plan(deduplication.input());
        long within = Planning.within(deduplication.within());
        if (input.traits().live()) {
            if (deduplication.within() == null) {
                throw planning.refuseOnLive(
                        span,
                        "DEDUPLICATE would remember every key of a live stream for ever.",
                        "Add WITHIN, as in WITHIN 2h.");
            }
            input.requireTime(span, "DEDUPLICATE with WITHIN");
        }
        List<Term> key = key(input, deduplication.key());
        return input.after(RowNode.deduplicate(input.edge(), key, input.traits().timed() ? within : Times.END, false));
    }

    private List<Term> key(Relation rows, List<Formula> parts) {
        return planning.binder(rows.scope(), new Clause("KEY", rows.traits().timed()), Aliases.none())
                .key(parts);
    }

    private Relation rejects(Name input) {
        Relation rows = rejects.get(input.text());
        if (rows != null) {
            return rows;
        }
        // A source that only this reads still has malformed records to give.
        SourceDefinition source = catalog.source(input.text());
        boolean live = source != null ? source(source).traits().live() : anySourceIsLive;
        RejectsNode node = new RejectsNode(planning.graph(), input);
        List<Part> columns = new ArrayList<>();
        for (int index = 0; index < node.cells().size(); index++) {
            Value value = Value.ofCell(node.cells().get(index), Value.Kind.UNKNOWN);
            columns.add(
                    new Part.Column(Operation.Rejects.COLUMNS.get(index), value, "rejects", Part.Column.Role.FIELD));
        }
        rows = Relation.of(
                node,
                new Schema(columns),
                "rejects",
                Traits.ofSource(live, false, ZoneOffset.UTC)
                        .withTiming(Traits.Timing.NO_TIMESTAMP)
                        .withFixedOrder(false));
        rejects.put(input.text(), rows);
        return rows;
    }

    /** A path's last name, up to its first dot or wildcard; for {@code logs/*.csv}, its folder's. */
    private static String stem(String path) {
        if (path.equals("-")) {
            return "stdin";
        }
        int end = path.length();
        while (end > 0) {
            int start = Math.max(path.lastIndexOf('/', end - 1), path.lastIndexOf('\\', end - 1)) + 1;
            int cut = start;
            while (cut < end && ".*?[{".indexOf(path.charAt(cut)) < 0) {
                cut++;
            }
            if (cut > start) {
                return path.substring(start, cut);
            }
            end = start - 1;
        }
        return "file";
    }
}
