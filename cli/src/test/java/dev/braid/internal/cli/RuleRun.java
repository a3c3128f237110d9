package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import dev.braid.internal.sql.rule.RuleSetting;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs one rule over files, and keeps each result that its actions are given as a JSON array. */
final class RuleRun implements Environment {
    private final Path folder;
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Map<String, List<String>> results = new TreeMap<>();
    private String options = "{}";
    private String actions = "[{\"kept\": {}}]";
    private Tally tally;

    RuleRun(Path folder) {
        this.folder = folder;
    }

    /** A schemaless stream. In records and results, single quotes stand for double ones. */
    RuleRun stream(String name, String... records) {
        return define(name, "CREATE STREAM " + name + " () WITH (%s)", records);
    }

    /** A stream whose time is in {@code ts}, and a rule that goes by it. */
    RuleRun timed(String name, String... records) {
        options("{'isEventTime': true}");
        return define(name, "CREATE STREAM " + name + " () WITH (%s, TIMESTAMP='ts')", records);
    }

    RuleRun table(String name, String... records) {
        return define(name, "CREATE TABLE " + name + " () WITH (%s)", records);
    }

    /** The properties that name the file go in place of {@code %s}. */
    RuleRun define(String name, String sql, String... records) {
        try {
            Files.writeString(
                    folder.resolve(name + ".jsonl"), String.join("\n", records).replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        definitions.put(
                name, Definition.parse(sql.replace("%s", "TYPE='file', DATASOURCE='" + name + ".jsonl'"), limits()));
        return this;
    }

    RuleRun options(String json) {
        options = json.replace('\'', '"');
        return this;
    }

    RuleRun actions(String json) {
        actions = json.replace('\'', '"');
        return this;
    }

    /** The results of the first action. */
    List<String> run(String sql) {
        results.clear();
        Rule rule = Rule.parse(
                "{\"id\": \"r\", \"sql\": " + JsonWriter.toJson(sql) + ", \"actions\": " + actions + ", \"options\": "
                        + options + "}",
                limits());
        Connectors installed = Connectors.installed(this);
        Connectors connectors = new Connectors(
                this,
                List.of(installed.sourceConnector("file")),
                List.of(new Keeping(), installed.sinkConnector("file")));
        Plan plan = RulePlanner.plan(
                rule, new RuleSetting(definitions, Map.of(), folder, null, Map.of(), false), connectors);
        tally = new EmbeddedJob(plan, connectors, new JobOptions(1, null)).run();
        return resultsOf("kept_0");
    }

    /** The one row of the one result. */
    String row(String sql) {
        List<String> all = run(sql);
        assertThat(all).hasSize(1);
        return all.get(0).substring(1, all.get(0).length() - 1);
    }

    List<String> resultsOf(String sink) {
        return results.getOrDefault(sink, List.of()).stream()
                .map(rows -> "[" + rows.replace('"', '\'') + "]")
                .toList();
    }

    Tally tally() {
        return tally;
    }

    /** How many records had this outcome, in all steps together. */
    long count(Outcome outcome) {
        return tally.steps().stream()
                .flatMap(step -> step.inputs().values().stream())
                .mapToLong(account -> account.of(outcome))
                .sum();
    }

    @Override
    public void warn(String warning) {
        // The tally has them too.
    }

    private final class Keeping implements SinkConnector {
        @Override
        public String type() {
            return "kept";
        }

        @Override
        public List<String> properties() {
            return List.of();
        }

        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            return new Sink() {
                @Override
                public SinkWriter start(List<Layout> layouts) {
                    assertThat(layouts).containsOnly(new Layout.Results());
                    return new Keeper(results.computeIfAbsent(endpoint.name(), name -> new ArrayList<>()));
                }
            };
        }
    }

    /** A flush ends no result here, so that only the second cell can tell results apart. */
    private static final class Keeper implements SinkWriter {
        private final List<String> kept;
        private String lastResult = "";

        Keeper(List<String> kept) {
            this.kept = kept;
        }

        @Override
        public Parcel encode(int query, RowBuffer rows) {
            List<Row> copies = new ArrayList<>();
            for (int at = 0; at < rows.sizeInBytes(); at += rows.rowAt(at).sizeInBytes()) {
                copies.add(rows.rowAt(at).copy());
            }
            return () -> copies.forEach(this::keep);
        }

        private void keep(Row row) {
            String json = new String(row.bytes(), row.start(0), row.end(0) - row.start(0), UTF_8);
            String result = Arrays.toString(Arrays.copyOfRange(row.bytes(), row.start(1), row.end(1)));
            kept.add(result.equals(lastResult) ? kept.remove(kept.size() - 1) + "," + json : json);
            lastResult = result;
        }

        @Override
        public void flush() {}

        @Override
        public void finish() {}

        @Override
        public void close() {}
    }
}
