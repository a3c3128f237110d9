package dev.braid.internal.sql.rule;

import dev.braid.connector.Limits;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.syntax.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams, tables and rules by name, in the order of their file.
 *
 * @param confKeys properties by source type, in lower case, and then by {@code CONF_KEY}
 * @param warnings sentences that name the sections which have no effect
 */
public record Ruleset(
        Map<String, Definition> streams,
        Map<String, Definition> tables,
        Map<String, Rule> rules,
        Map<String, Map<String, Map<String, @Nullable Object>>> confKeys,
        List<String> warnings) {
    private static final List<String> SECTIONS = List.of("streams", "tables", "rules", "sourceConfig");

    public Ruleset(
            Map<String, Definition> streams,
            Map<String, Definition> tables,
            Map<String, Rule> rules,
            Map<String, Map<String, Map<String, @Nullable Object>>> confKeys) {
        this(streams, tables, rules, confKeys, List.of());
    }

    /**
     * Reads a ruleset or a data export, and parses all its SQL. Its rules may read streams that it does not define.
     *
     * @throws BraidException that names the entry, if any is bad
     */
    public static Ruleset parse(String name, String json, Limits limits) {
        JsonObject file = JsonObject.parse(name, json, limits);
        if (file.rest().keySet().stream().noneMatch(key -> SECTIONS.stream().anyMatch(key::equalsIgnoreCase))) {
            throw file.error(
                    "there are no 'streams', 'tables' or 'rules'",
                    "Write {\"streams\": {name: SQL}, \"rules\": {id: rule}}.");
        }
        Map<String, Definition> streams = definitions(name, file.object("streams"), false, limits);
        Map<String, Definition> tables = definitions(name, file.object("tables"), true, limits);
        for (String table : tables.keySet()) {
            if (streams.containsKey(table)) {
                throw file.error("'" + table + "' is both a stream and a table", "Give one another name.");
            }
        }
        Map<String, Rule> rules = new LinkedHashMap<>();
        file.object("rules").rest().forEach((id, value) -> {
            String subject = name + ", rule " + id;
            Rule rule = Rule.parse(subject, id, asJson(value), limits);
            Query unused = RuleQuery.parse(subject, rule, Settings.LEFT_AS_WRITTEN, limits);
            rules.put(id, rule);
        });
        Map<String, Map<String, Map<String, @Nullable Object>>> confKeys =
                confKeys(name, file.object("sourceConfig"), limits);
        return new Ruleset(streams, tables, Collections.unmodifiableMap(rules), confKeys, warnings(name, file));
    }

    /** The streams and the tables together. */
    public Map<String, Definition> definitions() {
        Map<String, Definition> all = new LinkedHashMap<>(streams);
        all.putAll(tables);
        return all;
    }

    private static Map<String, Definition> definitions(String file, JsonObject section, boolean tables, Limits limits) {
        String kind = tables ? "table" : "stream";
        Map<String, Definition> definitions = new LinkedHashMap<>();
        for (String name : section.rest().keySet()) {
            Definition definition = Definition.parse(file + ", " + kind + " " + name, section.text(name, ""), limits);
            if (definition.isTable() != tables) {
                throw section.error(
                        "'" + name + "' is not a " + kind, "Move it to '" + (tables ? "streams" : "tables") + "'.");
            }
            if (!definition.name().equals(name)) {
                throw section.error(
                        "the entry '" + name + "' creates '" + definition.name() + "'", "Make the two names the same.");
            }
            definitions.put(name, definition);
        }
        return Collections.unmodifiableMap(definitions);
    }

    private static Map<String, Map<String, Map<String, @Nullable Object>>> confKeys(
            String file, JsonObject section, Limits limits) {
        Map<String, Map<String, Map<String, @Nullable Object>>> byType = new LinkedHashMap<>();
        section.rest().forEach((type, value) -> {
            JsonObject sets = JsonObject.parse(file + ", sourceConfig " + type, asJson(value), limits);
            Map<String, Map<String, @Nullable Object>> byKey =
                    byType.computeIfAbsent(type.toLowerCase(Locale.ROOT), unused -> new LinkedHashMap<>());
            sets.rest().keySet().forEach(key -> byKey.put(key, sets.object(key).rest()));
        });
        return Collections.unmodifiableMap(byType);
    }

    /** eKuiper writes an entry's JSON inside a text, and a person writes it as it is. */
    private static String asJson(@Nullable Object entry) {
        return entry instanceof String text ? text : JsonWriter.toJson(entry);
    }

    private static List<String> warnings(String name, JsonObject file) {
        List<String> warnings = new ArrayList<>();
        file.rest().forEach((section, value) -> {
            if (value != null && !(value instanceof Map<?, ?> entries && entries.isEmpty())) {
                warnings.add(name + ": The section " + section + " is not supported, and has no effect.");
            }
        });
        return List.copyOf(warnings);
    }
}
