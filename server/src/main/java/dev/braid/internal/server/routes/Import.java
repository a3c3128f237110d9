package dev.braid.internal.server.routes;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Limits;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.server.catalog.Masking;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.Ruleset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out the catalogue that an import would leave. */
final class Import {
    private final Catalog stored;
    private final Limits limits;

    /** Secrets that an export hid are taken from the stored catalogue, where their entries are unchanged. */
    Import(Catalog stored, Limits limits) {
        this.stored = stored;
        this.limits = limits;
    }

    /** What is there already must be the same, and is left as it is. So an import can be repeated, and overwrites nothing. */
    Catalog adding(Ruleset ruleset) {
        Catalog given = over(Catalog.EMPTY, ruleset);
        Catalog catalog = stored;
        for (Definition definition : given.definitions().values()) {
            Definition existing = stored.definitions().get(definition.name());
            requireSame(
                    "'" + definition.name() + "'",
                    existing == null || existing.sql().equals(definition.sql()));
            catalog = catalog.with(definition);
        }
        for (Rule rule : given.rules().values()) {
            Rule existing = stored.rules().get(rule.id());
            requireSame(
                    "The rule " + rule.id(),
                    existing == null || Objects.equals(JsonText.parse(existing.json()), JsonText.parse(rule.json())));
            catalog = existing == null ? catalog.with(rule) : catalog;
        }
        given.confKeys()
                .forEach((type, keys) -> keys.forEach((key, properties) -> requireSame(
                        "The confKey '" + key + "'",
                        stored.confKeysOf(type).getOrDefault(key, properties).equals(properties))));
        return withConfKeys(catalog, ruleset);
    }

    /** The ruleset's entries replace those of their names. */
    Catalog over(Catalog base, Ruleset ruleset) {
        Catalog catalog = base;
        for (Map<String, Definition> section : List.of(ruleset.streams(), ruleset.tables())) {
            for (Definition definition : section.values()) {
                catalog = catalog.with(
                        Masking.restore(definition, stored.definitions().get(definition.name())));
            }
        }
        for (Rule rule : ruleset.rules().values()) {
            catalog = catalog.with(Masking.restore(rule, stored.rules().get(rule.id()), limits));
        }
        return withConfKeys(catalog, ruleset);
    }

    private Catalog withConfKeys(Catalog base, Ruleset ruleset) {
        Catalog catalog = base;
        for (String type : ruleset.confKeys().keySet()) {
            for (Map.Entry<String, Map<String, @Nullable Object>> key :
                    requireNonNull(ruleset.confKeys().get(type)).entrySet()) {
                Map<String, @Nullable Object> existing = stored.confKeysOf(type).get(key.getKey());
                catalog = catalog.withConfKey(
                        type, key.getKey(), Masking.restore(key.getKey(), key.getValue(), existing));
            }
        }
        return catalog;
    }

    private static void requireSame(String subject, boolean isSame) {
        if (!isSame) {
            throw RequestException.invalid(
                    subject + " already exists, and differs from the ruleset's. Nothing was imported."
                            + " To replace it, use /data/import?partial=1.");
        }
    }
}
