package dev.braid.internal.sql.query;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.bind.Dialect;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.graph.WriteNode;
import dev.braid.internal.sql.join.TimeAdoption;
import dev.braid.internal.sql.reconcile.VerdictColumns;
import dev.braid.internal.sql.relation.Inquiry;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import dev.braid.internal.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Plans all the queries of a script, or the one of a rule, as one job. */
public final class JobPlanner {
    private final List<Statement> statements;
    private final Catalog catalog;
    private final Connectors connectors;
    private final @Nullable Inquiry inquiry;

    public JobPlanner(List<Statement> statements, Path baseFolder, Connectors connectors, @Nullable Inquiry inquiry) {
        this.inquiry = inquiry;
        this.statements = statements;
        this.catalog = new Catalog(statements, baseFolder, connectors);
        this.connectors = connectors;
    }

    /** Bare queries write to {@code defaultSink}. */
    public Plan planScript(Endpoint defaultSink, boolean rejectsWanted) {
        return plan(
                new Dialect.OfScript(),
                rejectsWanted,
                (planning, queries) -> addInserts(planning, queries, defaultSink));
    }

    /** Plans the query once, and gives its results to every sink. */
    public Plan planRule(Query query, Dialect.OfRule rule, boolean rejectsWanted) {
        return plan(rule, rejectsWanted, (planning, queries) -> {
            List<WriteNode.Output> outputs = new ArrayList<>(List.of(queries.results(query, rule)));
            if (rule.sendsErrors()) {
                outputs.add(Results.errors(planning.graph()));
            }
            for (Statement statement : statements) {
                if (statement instanceof Statement.CreateSink sink) {
                    write(planning, catalog.sink(sink.name()), outputs);
                }
            }
        });
    }

    private Plan plan(Dialect dialect, boolean rejectsWanted, BiConsumer<Planning, QueryPlanner> addSteps) {
        Map<String, Name> adoptedTimes = new HashMap<>();
        while (true) {
            try {
                Planning planning = new Planning(connectors.limits(), dialect, inquiry);
                addSteps.accept(planning, new QueryPlanner(planning, catalog, connectors, adoptedTimes));
                Plan plan = new Plan(planning.graph().steps(rejectsWanted), planning.warnings());
                if (inquiry != null) {
                    inquiry.noteSteps(planning.graph());
                }
                return LookUpCheck.check(plan, catalog);
            } catch (TimeAdoption adoption) {
                adoption.addTo(adoptedTimes);
            }
        }
    }

    private void addInserts(Planning planning, QueryPlanner queries, Endpoint defaultSink) {
        Map<String, Endpoint> sinks = new LinkedHashMap<>();
        Map<String, List<WriteNode.Output>> outputs = new HashMap<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Insert insert) {
                Relation rows = queries.plan(insert.query());
                Endpoint sink = sink(insert.sink(), defaultSink);
                sinks.put(sink.name(), sink);
                outputs.computeIfAbsent(sink.name(), name -> new ArrayList<>())
                        .add(output(rows)
                                .with(rows.schema().provenance().expressions())
                                .timedBy(TimedFields.of(
                                        rows.schema(), planning.graph().timeFieldNames())));
            }
        }
        for (Endpoint sink : sinks.values()) {
            write(planning, sink, Objects.requireNonNull(outputs.get(sink.name())));
        }
    }

    private void write(Planning planning, Endpoint sink, List<WriteNode.Output> outputs) {
        WriteNode.add(planning.graph(), sink, outputs, connectors.sink(sink));
    }

    private Endpoint sink(@Nullable Name name, Endpoint defaultSink) {
        if (name != null) {
            return catalog.sink(name);
        }
        catalog.reserveSinkName(defaultSink.name());
        // The script did not name this sink, so its errors have no place there.
        Sink unused = connectors.sink(defaultSink);
        return defaultSink;
    }

    private static WriteNode.Output output(Relation rows) {
        Schema schema = rows.schema();
        Layout.Verdicts verdicts = VerdictColumns.of(rows);
        if (schema.isOpen()) {
            return new WriteNode.Output(
                    rows.edge(), List.of(new Term(schema.whole(), "*")), new Layout.Document(verdicts));
        }
        List<Term> cells = new ArrayList<>();
        for (Part part : schema.parts()) {
            Part.Column column = (Part.Column) part;
            cells.add(new Term(column.value().expression(), column.name()));
        }
        return new WriteNode.Output(rows.edge(), cells, new Layout.Columns(schema.columnNames(), verdicts));
    }
}
