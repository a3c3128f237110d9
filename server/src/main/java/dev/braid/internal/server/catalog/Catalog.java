package dev.braid.internal.server.catalog;

import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a server has been told, at one moment. Each map is in name order.
 *
 * @param definitions streams and tables, which share their names
 * @param started the rules to start with the server
 * @param confKeys connection settings, by source type and then by key
 */
public record Catalog(
        Map<String, Definition> definitions,
        Map<String, Rule> rules,
        Set<String> started,
        Map<String, Map<String, Map<String, @Nullable Object>>> confKeys) {
    public static final Catalog EMPTY = new Catalog(Map.of(), Map.of(), Set.of(), Map.of());

    public Catalog {
        definitions = Collections.unmodifiableMap(new TreeMap<>(definitions));
        rules = Collections.unmodifiableMap(new TreeMap<>(rules));
        started = Collections.unmodifiableSet(new TreeSet<>(started));
        confKeys = Collections.unmodifiableMap(new TreeMap<>(confKeys));
    }

    public Catalog with(Definition definition) {
        return new Catalog(put(definitions, definition.name(), definition), rules, started, confKeys);
    }

    public Catalog withoutDefinition(String name) {
        return new Catalog(remove(definitions, name), rules, started, confKeys);
    }

    public Catalog with(Rule rule) {
        return new Catalog(definitions, put(rules, rule.id(), rule), started, confKeys)
                .withStarted(rule.id(), rule.triggered());
    }

    public Catalog withoutRule(String id) {
        return new Catalog(definitions, remove(rules, id), started, confKeys).withStarted(id, false);
    }

    public Catalog withStarted(String id, boolean isStarted) {
        Set<String> ids = new TreeSet<>(started);
        ids.remove(id);
        if (isStarted) {
            ids.add(id);
        }
        return new Catalog(definitions, rules, ids, confKeys);
    }

    public Map<String, Map<String, @Nullable Object>> confKeysOf(String type) {
        return confKeys.getOrDefault(type, Map.of());
    }

    public Catalog withConfKey(String type, String key, Map<String, @Nullable Object> properties) {
        return new Catalog(definitions, rules, started, put(confKeys, type, put(confKeysOf(type), key, properties)));
    }

    public Catalog withoutConfKey(String type, String key) {
        return new Catalog(definitions, rules, started, put(confKeys, type, remove(confKeysOf(type), key)));
    }

    /** Each stream's statement by its name, or each table's. */
    public Map<String, String> statements(boolean tables) {
        Map<String, String> statements = new TreeMap<>();
        for (Definition definition : definitions.values()) {
            if (definition.isTable() == tables) {
                statements.put(definition.name(), definition.sql());
            }
        }
        return statements;
    }

    private static <T> Map<String, T> put(Map<String, T> map, String name, T value) {
        Map<String, T> changed = new TreeMap<>(map);
        changed.put(name, value);
        return changed;
    }

    private static <T> Map<String, T> remove(Map<String, T> map, String name) {
        Map<String, T> changed = new TreeMap<>(map);
        changed.remove(name);
        return changed;
    }
}
