package dev.braid.internal.sql.catalog;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A script's streams, tables, views and sinks by name. They may be declared in any order. */
public final class Catalog {
    static final String DATASOURCE = "DATASOURCE";

    private final Path baseFolder;
    private final Connectors connectors;
    private final Map<String, Name> declared = new LinkedHashMap<>();
    private final Map<String, SourceDefinition> sources = new LinkedHashMap<>();
    private final Map<String, SourceDefinition> filesByFingerprint = new HashMap<>();
    private final Set<String> fileNames = new HashSet<>();
    private final Map<String, Statement.CreateView> views = new LinkedHashMap<>();
    private final Map<String, Endpoint> sinks = new LinkedHashMap<>();

    public Catalog(List<Statement> statements, Path baseFolder, Connectors connectors) {
        this.baseFolder = baseFolder;
        this.connectors = connectors;
        for (Statement statement : statements) {
            if (statement instanceof Statement.CreateSource source) {
                sources.put(declare(source.name()), new SourceDefinition(source, baseFolder, connectors));
            } else if (statement instanceof Statement.CreateView view) {
                views.put(declare(view.name()), view);
            } else if (statement instanceof Statement.CreateSink sink) {
                sinks.put(
                        declare(sink.name()),
                        new Properties(sink.properties()).endpoint(sink.name(), baseFolder, connectors::sinkConnector));
            }
        }
    }

    /** Checks a definition without opening it. */
    public static Endpoint endpoint(Statement.CreateSource source, Path baseFolder, Connectors connectors) {
        SourceDefinition definition = new SourceDefinition(source, baseFolder, connectors);
        Map<String, Scan.Declaration> unused = DeclaredColumns.of(definition);
        return definition.endpoint;
    }

    public @Nullable SourceDefinition source(String name) {
        return sources.get(name);
    }

    public Statement.CreateView view(Name name) {
        Statement.CreateView view = views.get(name.text());
        if (view != null) {
            return view;
        }
        if (sinks.containsKey(name.text())) {
            throw name.span()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            "'" + name.text() + "' is a sink, which cannot be read.",
                            "To share a query's rows, make it a view.");
        }
        List<String> names = new ArrayList<>(sources.keySet());
        names.addAll(views.keySet());
        throw name.span()
                .error(
                        ErrorCode.UNKNOWN_NAME,
                        "There is no stream, table or view '" + name.text() + "'.",
                        names.isEmpty()
                                ? "Declare it with CREATE STREAM, or write a file's path in quotes, like '"
                                        + name.text() + ".csv'."
                                : Spelling.suggest(name.text(), names));
    }

    /** The source that a quoted path stands for. The same path with the same properties is the same source. */
    public SourceDefinition file(From.File file) {
        Name path = file.path();
        List<Property> properties = new ArrayList<>(file.properties());
        properties.add(0, new Property(new Name(path.span(), DATASOURCE), path.span(), path.text()));
        String fingerprint = new Properties(properties).fingerprint();
        SourceDefinition definition = filesByFingerprint.get(fingerprint);
        if (definition == null) {
            String name = path.text();
            for (int number = 2; declared.containsKey(name) || !fileNames.add(name); number++) {
                name = path.text() + "#" + number;
            }
            definition = new SourceDefinition(
                    new Statement.CreateSource(new Name(path.span(), name), false, List.of(), properties),
                    baseFolder,
                    connectors);
            filesByFingerprint.put(fingerprint, definition);
        }
        return definition;
    }

    /** Opens the sink, which changes nothing yet. */
    public Endpoint sink(Name name) {
        Endpoint sink = sinks.get(name.text());
        if (sink == null) {
            throw name.span()
                    .error(
                            ErrorCode.UNKNOWN_NAME,
                            "There is no sink '" + name.text() + "'.",
                            sinks.isEmpty()
                                    ? "Declare it with CREATE SINK "
                                            + name.span().text() + " WITH (PATH=\"out.jsonl\")."
                                    : Spelling.suggest(name.text(), sinks.keySet()));
        }
        try {
            Sink unused = connectors.sink(sink);
        } catch (BraidException e) {
            throw e.at(Objects.requireNonNull(declared.get(name.text())).span().place());
        }
        return sink;
    }

    /** Keeps the name of the sink that bare queries write to from meaning two things. */
    public void reserveSinkName(String name) {
        Name clash = sinks.containsKey(name) ? declared.get(name) : null;
        if (clash != null) {
            throw clash.span()
                    .error(
                            ErrorCode.DUPLICATE_NAME,
                            "'" + name + "' is the name of the sink that bare queries write to.",
                            "Choose another name.");
        }
    }

    private String declare(Name name) {
        Name earlier = declared.putIfAbsent(name.text(), name);
        if (earlier != null) {
            throw name.span()
                    .error(
                            ErrorCode.DUPLICATE_NAME,
                            "'" + name.text() + "' is already declared, on line "
                                    + earlier.span().place().line() + ".",
                            "Choose another name.");
        }
        return name.text();
    }
}
