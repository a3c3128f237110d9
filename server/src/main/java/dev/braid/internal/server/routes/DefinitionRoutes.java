package dev.braid.internal.server.routes;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.server.catalog.Catalog;
import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.catalog.Masking;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.Definitions;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code /streams} or {@code /tables}. */
final class DefinitionRoutes {
    private static final String EXAMPLE = "{\"sql\": \"CREATE STREAM s () WITH (DATASOURCE=\\\"topic\\\")\"}";

    private final Registry registry;
    private final boolean tables;

    DefinitionRoutes(Registry registry, boolean tables) {
        this.registry = registry;
        this.tables = tables;
    }

    List<Route> routes() {
        String path = tables ? "/tables" : "/streams";
        return List.of(
                Route.get(path, this::list),
                Route.post(path, this::create),
                Route.get(path + "/{name}", this::describe),
                Route.put(path + "/{name}", this::replace),
                Route.delete(path + "/{name}", this::drop));
    }

    private void list(Context request) {
        String kind = tables ? request.queryParam("kind") : null;
        if (kind != null && !kind.equals("scan") && !kind.equals("lookup")) {
            throw RequestException.invalid("?kind must be scan or lookup.");
        }
        Replies.json(
                request,
                registry.catalog().definitions().values().stream()
                        .filter(definition -> definition.isTable() == tables)
                        .filter(definition ->
                                kind == null || Definitions.isLookupTable(definition) == kind.equals("lookup"))
                        .map(Definition::name)
                        .toList());
    }

    private void create(Context request) throws IOException {
        Definition definition = read(request);
        registry.change(catalog -> {
            Definition existing = catalog.definitions().get(definition.name());
            if (existing != null) {
                throw refusal(subject(existing) + " already exists. Replace it with PUT, or choose another name.");
            }
            return catalog.with(Masking.restore(definition, null));
        });
        Replies.text(request.status(201), subject(definition) + " is created.");
    }

    private void describe(Context request) {
        Definition definition;
        try {
            definition = find(registry.catalog(), request);
        } catch (RequestException notFound) {
            throw refusal(requireNonNull(notFound.getMessage()));
        }
        List<Map<String, Object>> fields = new ArrayList<>();
        definition
                .columns()
                .forEach(
                        column -> fields.add(new TreeMap<>(Map.of("Name", column.name(), "FieldType", column.type()))));
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        Masking.properties(definition.options()).forEach((name, value) -> options.put(camelCase(name), value));
        Map<String, @Nullable Object> description = new LinkedHashMap<>();
        description.put("Name", definition.name());
        description.put("StreamFields", fields.isEmpty() ? null : fields);
        description.put("Options", options);
        description.put("StreamType", tables ? 1L : 0L);
        Replies.json(request, description);
    }

    private void replace(Context request) throws IOException {
        Definition definition = read(request);
        registry.change(catalog -> {
            Definition existing = find(catalog, request);
            if (!subject(definition).equals(subject(existing))) {
                throw refusal("The path names " + subject(existing) + ", but the statement creates "
                        + subject(definition) + ".");
            }
            return catalog.with(Masking.restore(definition, existing));
        });
        Replies.text(request, subject(definition) + " is replaced.");
    }

    private void drop(Context request) {
        boolean force = Bodies.flag(request, "force");
        String name = request.pathParam("name");
        registry.change(catalog -> {
            Definition existing = find(catalog, request);
            List<String> readers = catalog.rules().values().stream()
                    .filter(rule ->
                            RulePlanner.sourcesOf(rule, registry.limits()).contains(name))
                    .map(Rule::id)
                    .toList();
            if (!force && !readers.isEmpty()) {
                throw refusal(subject(existing) + " is used by: " + String.join(", ", readers)
                        + ". Drop those rules first, or add ?force=true.");
            }
            return catalog.withoutDefinition(name);
        });
        Replies.text(request, kind(tables) + " " + name + " is dropped.");
    }

    private Definition read(Context request) throws IOException {
        String sql = Bodies.json(
                request,
                registry.limits(),
                EXAMPLE,
                body -> JsonObjects.text(JsonObjects.object(body).get("sql")));
        return RequestException.checking(
                RequestException.STREAM, "The statement", () -> Definition.parse(sql, registry.limits()));
    }

    private Definition find(Catalog catalog, Context request) {
        String name = request.pathParam("name");
        Definition definition = catalog.definitions().get(name);
        if (definition == null || definition.isTable() != tables) {
            throw RequestException.notFound(
                    kind(tables), name, catalog.statements(tables).keySet());
        }
        return definition;
    }

    private static RequestException refusal(String message) {
        return new RequestException(400, RequestException.STREAM, message);
    }

    private static String subject(Definition definition) {
        return kind(definition.isTable()) + " " + definition.name();
    }

    private static String kind(boolean table) {
        return table ? "Table" : "Stream";
    }

    private static String camelCase(String option) {
        return Pattern.compile("_(.)")
                .matcher(option.toLowerCase(Locale.ROOT))
                .replaceAll(word -> Matcher.quoteReplacement(word.group(1).toUpperCase(Locale.ROOT)));
    }
}
