package dev.braid.internal.canvas.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.canvas.draft.Watermarks;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.sql.parse.SqlText;
import dev.braid.internal.sql.rule.Definition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file, a feed or a database. */
public final class SourceNode {
    private static final int ROWS_SHOWN = 5;
    private static final Set<String> USUALLY_BATCH = Set.of("file", "jdbc");

    private final Draft draft;
    private final Surroundings surroundings;
    private final Map<String, String> properties = new LinkedHashMap<>();
    /** Empty unless they are declared. */
    private List<Definition.Column> columns = List.of();

    private boolean batch;

    private SourceNode(Draft draft, Surroundings surroundings) {
        this.draft = draft;
        this.surroundings = surroundings;
    }

    public static void compile(Draft draft, Surroundings surroundings, Watermarks watermarks) {
        SourceNode source = new SourceNode(draft, surroundings);
        source.readSettings();
        Flow bare = new Flow(draft.name, source.batch, false, true, List.of(), null);
        draft.outputs.put(Draft.OUT, bare);
        if (draft.problems.isEmpty()) {
            source.open(bare, watermarks.of(draft.node.id()));
        }
    }

    private void readSettings() {
        Settings settings = draft.settings();
        String connector = settings.choice(
                "connector", "file", "mqtt", "httppush", "httppull", "kafka", "jdbc", "memory", "stream");
        batch = USUALLY_BATCH.contains(connector);
        if (connector.equals("stream")) {
            readDefinition(settings.text("stream"));
        } else {
            properties.put("TYPE", connector);
            readColumns(settings);
        }
        settings.properties().forEach(properties::putIfAbsent);
        batch = settings.has("mode")
                ? settings.choice("mode", "batch", "streaming").equals("batch")
                : batch;
        if (connector.equals("file") && !properties.containsKey("DATASOURCE")) {
            draft.problem("properties.DATASOURCE", "Choose or upload a file.");
        }
        String type = properties.getOrDefault("TYPE", "");
        if (batch && type.equals("kafka")) {
            properties.putIfAbsent("STOP", "end");
        } else if (batch && List.of("mqtt", "httppush", "memory").contains(type)) {
            draft.problem("mode", "This feed never ends, so it cannot be a batch. Mark it as streaming.");
        }
    }

    private void readDefinition(String name) {
        Definition definition = surroundings.streams().apply(name).orElse(null);
        if (definition == null) {
            draft.problem("stream", name.isEmpty() ? "Choose a stream." : "There is no stream '" + name + "' here.");
            return;
        }
        batch = definition.isTable();
        properties.putAll(definition.options());
        properties.put("TYPE", definition.type());
        columns = definition.columns();
    }

    /** An export gives a source the columns of the stream that it stood for. */
    private void readColumns(Settings settings) {
        columns = settings.parts("columns").stream()
                .map(column -> new Definition.Column(column.text("name"), column.text("type")))
                .toList();
        if (!columns.isEmpty()) {
            // Parsed alone, so that a type cannot reach out of its place.
            String alone = "CREATE STREAM declared (" + columnList() + ") WITH (TYPE='file')";
            columns = draft.parse(
                            "",
                            alone,
                            () -> Definition.parse(
                                    alone, surroundings.connectors().limits()))
                    .map(Definition::columns)
                    .orElse(List.of());
        }
    }

    private String columnList() {
        return columns.stream()
                .map(column -> SqlText.name(column.name()) + " " + column.type())
                .collect(Collectors.joining(", "));
    }

    private void open(Flow bare, Optional<Watermarks.Claim> claim) {
        Assembly script = new Assembly().add(draft, declaration()).select(draft, bare);
        if (!draft.problems.isEmpty()) {
            return;
        }
        try {
            Plan plan = surroundings.plan(script);
            Endpoint endpoint = ((Scan) plan.steps().get(0).operation()).source();
            Source source = surroundings.connectors().source(endpoint);
            boolean isFile = source.canBeReadAgain() && !source.files().isEmpty();
            List<Map<String, @Nullable Object>> sample = sampleOf(source);
            Profile profile = isFile ? surroundings.profiles().of(endpoint, source) : Profile.of(sample);
            List<Field> fields = fieldsOf(source, profile);
            claim.ifPresent(this::take);
            Flow.Time time = timeOf(profile);
            boolean schemaless = source.columns().isEmpty() && columns.isEmpty();
            draft.outputs.put(Draft.OUT, new Flow(draft.name, batch, plan.hasLiveSource(), schemaless, fields, time));
            draft.statements.add(declaration());
            describe(source, isFile ? profile : null, fields, sample);
        } catch (BraidException e) {
            draft.problems.add(Properties.remarkOn(e, script, draft));
        }
    }

    private List<Map<String, @Nullable Object>> sampleOf(Source source) {
        List<Map<String, @Nullable Object>> sample = new ArrayList<>(source.sample());
        if (sample.isEmpty()) {
            for (String json : draft.settings().texts("sample")) {
                sample.addAll(recordIn(json));
            }
        }
        return sample;
    }

    private static List<Map<String, @Nullable Object>> recordIn(String json) {
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        try {
            Values.object(requireNonNullElse(JsonText.parse(json), Map.of()))
                    .forEach((name, value) -> record.put(name.toString(), value));
            return List.of(record);
        } catch (ValueException notARecord) {
            return List.of();
        }
    }

    private List<Field> fieldsOf(Source source, Profile profile) {
        List<String> names = !columns.isEmpty()
                ? columns.stream().map(Definition.Column::name).toList()
                : source.columns()
                        .orElseGet(() ->
                                profile.columns().stream().map(Column::name).toList());
        return names.stream()
                .map(name -> profile.column(name).orElseGet(() -> Column.unseen(name)))
                .map(column -> new Field(column.name(), List.of(new Field.Origin(draft.node.id(), profile, column))))
                .toList();
    }

    /** What the node says itself stands, and a join that says otherwise finds that out. */
    private void take(Watermarks.Claim claim) {
        properties.putIfAbsent("TIMESTAMP", claim.field());
        properties.putIfAbsent("WATERMARK", Durations.format(claim.waitNanos()));
        properties.put("LATE", "reject");
    }

    private Flow.@Nullable Time timeOf(Profile profile) {
        String field = properties.get("TIMESTAMP");
        if (field == null) {
            return null;
        }
        if (!properties.containsKey("TIMESTAMP_FORMAT")) {
            profile.column(field)
                    .flatMap(Column::timing)
                    .ifPresent(timing -> timing.properties(field).forEach(properties::putIfAbsent));
        }
        OptionalLong wait = Durations.parse(properties.getOrDefault("WATERMARK", ""));
        return new Flow.Time(field, wait.isPresent() ? wait.getAsLong() : null);
    }

    private Statement declaration() {
        return new Statement()
                .add("CREATE " + (batch ? "TABLE " : "STREAM ") + SqlText.name(draft.name) + " (" + columnList() + ") ")
                .add(Properties.withList(draft, properties));
    }

    private void describe(
            Source source, @Nullable Profile ofFile, List<Field> fields, List<Map<String, @Nullable Object>> sample) {
        Map<String, Object> details = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        source.findings().ifPresent(findings -> {
            notes.add(findings.describe() + ".");
            findings.skippedRows().forEach(row -> notes.add(row.describe()));
        });
        if (ofFile != null) {
            details.put("records", (long) ofFile.records());
            details.put("whole", ofFile.isWhole());
            ofFile.describeMalformed().ifPresent(sentence -> draft.warn("", sentence + "."));
        }
        if (!columns.isEmpty()) {
            notes.add("Its columns are declared: " + columnList() + ".");
        }
        details.put("notes", notes);
        details.put(
                "rows",
                sample.stream()
                        .limit(ROWS_SHOWN)
                        .map(record -> fields.stream()
                                .map(field -> record.get(field.name()))
                                .map(value -> value == null ? null : Values.text(value))
                                .toList())
                        .toList());
        draft.details.put("source", details);
    }
}
