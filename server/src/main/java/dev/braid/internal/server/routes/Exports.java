package dev.braid.internal.server.routes;

import dev.braid.connector.Limits;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.server.catalog.Masking;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A catalogue in eKuiper's export formats, which {@code braid run} also takes. */
final class Exports {
    private Exports() {}

    static Map<String, Object> ruleset(Catalog catalog, boolean withSecrets) {
        Map<String, Object> document = new LinkedHashMap<>();
        for (boolean tables : new boolean[] {false, true}) {
            Map<String, String> statements = catalog.statements(tables);
            statements.replaceAll((name, sql) -> withSecrets ? sql : Masking.statement(sql));
            document.put(tables ? "tables" : "streams", statements);
        }
        Map<String, String> rules = new LinkedHashMap<>();
        catalog.rules().forEach((id, rule) -> rules.put(id, withSecrets ? rule.json() : Masking.rule(rule)));
        document.put("rules", rules);
        return document;
    }

    static Map<String, Object> data(Catalog catalog, boolean withSecrets) {
        Map<String, String> sourceConfig = new LinkedHashMap<>();
        catalog.confKeys().forEach((type, keys) -> {
            Map<String, Object> shown = new TreeMap<>();
            keys.forEach(
                    (key, properties) -> shown.put(key, withSecrets ? properties : Masking.properties(properties)));
            sourceConfig.put(type, JsonWriter.toJson(shown));
        });
        Map<String, Object> document = ruleset(catalog, withSecrets);
        document.put("sourceConfig", sourceConfig);
        return document;
    }

    /** Some rules, with the streams, tables and connection settings that they use. */
    static Catalog neededBy(List<Rule> rules, Catalog catalog, Limits limits) {
        Catalog needed = Catalog.EMPTY;
        for (Rule rule : rules) {
            needed = needed.with(rule);
            for (String name : RulePlanner.sourcesOf(rule, limits)) {
                Definition definition = catalog.definitions().get(name);
                needed = definition == null ? needed : withItsSettings(needed.with(definition), definition, catalog);
            }
        }
        return needed;
    }

    private static Catalog withItsSettings(Catalog base, Definition definition, Catalog catalog) {
        Catalog needed = base;
        for (String key : List.of("default", definition.options().getOrDefault("CONF_KEY", "default"))) {
            Map<String, @Nullable Object> properties =
                    catalog.confKeysOf(definition.type()).get(key);
            needed = properties == null ? needed : needed.withConfKey(definition.type(), key, properties);
        }
        return needed;
    }
}
