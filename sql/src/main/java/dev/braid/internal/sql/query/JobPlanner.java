package dev.braid.internal.sql.query;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.graph.WriteNode;
import dev.braid.internal.sql.join.TimeAdoption;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans all the queries of a script as one job. */
public final class JobPlanner {
    private final List<Statement> statements;
    private final Catalog catalog;
    private final Connectors connectors;
    private final Endpoint defaultSink;

    public JobPlanner(List<Statement> statements, Path baseFolder, Endpoint defaultSink, Connectors connectors) {
        this.statements = statements;
        this.catalog = new Catalog(statements, baseFolder, connectors);
        this.connectors = connectors;
        this.defaultSink = defaultSink;
    }

    public Plan plan(boolean rejectsWanted) {
        Map<String, Name> adoptedTimes = new HashMap<>();
        while (true) {
            try {
                return attempt(adoptedTimes, rejectsWanted);
            } catch (TimeAdoption adoption) {
                adoption.addTo(adoptedTimes);
            }
        }
    }

    private Plan attempt(Map<String, Name> adoptedTimes, boolean rejectsWanted) {
        Planning planning = new Planning(connectors.limits());
        QueryPlanner queries = new QueryPlanner(planning, catalog, connectors, adoptedTimes);
        Map<String, Endpoint> sinks = new LinkedHashMap<>();
        Map<String, List<WriteNode.Output>> outputs = new HashMap<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Insert insert) {
                Relation rows = queries.plan(insert.query());
                Endpoint sink = sink(insert.sink());
                sinks.put(sink.name(), sink);
                outputs.computeIfAbsent(sink.name(), name -> new ArrayList<>()).add(output(rows));
            }
        }
        for (Endpoint sink : sinks.values()) {
            WriteNode.add(planning.graph(), sink, Objects.requireNonNull(outputs.get(sink.name())));
        }
        return new Plan(planning.graph().steps(rejectsWanted), planning.warnings());
    }

    private Endpoint sink(@Nullable Name name) {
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
        if (schema.isOpen()) {
            return new WriteNode.Output(rows.edge(), List.of(new Term(schema.whole(), "*")), new Layout.Document());
        }
        List<Term> cells = new ArrayList<>();
        for (Part part : schema.parts()) {
            Part.Column column = (Part.Column) part;
            cells.add(new Term(column.value().expression(), column.name()));
        }
        return new WriteNode.Output(rows.edge(), cells, new Layout.Columns(schema.columnNames()));
    }
}
