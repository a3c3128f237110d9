package dev.braid.internal.canvas.model;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A canvas whose nodes and edges make sense, whatever their settings.
 *
 * @param document all of its JSON, with what only the designer reads, such as where each node lies
 */
public record Canvas(String name, List<Node> nodes, List<Edge> edges, Map<?, ?> document) {
    /** Raised with each change that an older Braid would misread. */
    public static final long FORMAT = 1;

    private static final int MOST_NODES = 500;

    /** Whether a JSON value is meant as a canvas, as opposed to a ruleset. */
    public static boolean isOne(@Nullable Object json) {
        return json instanceof Map<?, ?> members && members.containsKey("nodes");
    }

    /** Reads a JSON value, or throws a {@link BraidException}. */
    public static Canvas of(@Nullable Object json) {
        if (!(json instanceof Map<?, ?> document && document.get("format") instanceof Long format && isOne(json))) {
            throw invalid("it lacks a format or nodes");
        }
        if (format > FORMAT) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "The canvas has format " + format + ", and this Braid reads up to " + FORMAT + ".",
                    "Open it with the newer Braid that saved it.");
        }
        try {
            Settings top = new Settings(document, "");
            Map<String, Node> nodes = nodesOf(top);
            return new Canvas(top.text("name"), List.copyOf(nodes.values()), edgesOf(top, nodes.keySet()), document);
        } catch (SettingException e) {
            throw invalid(requireNonNull(e.getMessage()).replaceFirst("\\.$", ""))
                    .causedBy(e);
        }
    }

    public Optional<Node> node(String id) {
        return nodes.stream().filter(node -> node.id().equals(id)).findFirst();
    }

    public Canvas named(String other) {
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>(document);
        copy.put("name", other);
        return of(copy);
    }

    /** The same canvas, with each node's settings as the function gives them. */
    public Canvas withSettings(Function<Node, Map<?, ?>> change) {
        List<Object> changed = new ArrayList<>();
        for (Settings written : new Settings(document, "").parts("nodes")) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>(written.members());
            members.put("settings", change.apply(nodes.get(changed.size())));
            changed.add(members);
        }
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>(document);
        copy.put("nodes", changed);
        return of(copy);
    }

    private static Map<String, Node> nodesOf(Settings top) {
        String[] types = Arrays.stream(NodeType.values()).map(NodeType::label).toArray(String[]::new);
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (Settings written : top.parts("nodes")) {
            Node node = new Node(
                    written.text("id"),
                    NodeType.valueOf(written.choice("type", types).toUpperCase(Locale.ROOT)),
                    written.text("name"),
                    new Settings(written.part("settings").members(), ""));
            if (!node.id().matches("[\\w-]{1,64}") || nodes.put(node.id(), node) != null) {
                throw invalid("'" + written.path("id") + "' is not an id of its own, of letters, digits, - and _");
            }
        }
        if (nodes.size() > MOST_NODES) {
            throw invalid("it has more than " + MOST_NODES + " nodes");
        }
        return nodes;
    }

    private static List<Edge> edgesOf(Settings top, Set<String> ids) {
        List<Edge> edges = new ArrayList<>();
        for (Settings written : top.parts("edges")) {
            Edge edge = new Edge(
                    written.text("from"), written.text("fromPort"), written.text("to"), written.text("toPort"));
            if (!ids.contains(edge.from()) || !ids.contains(edge.to())) {
                throw invalid("'" + written.path("from") + "' or 'to' names no node");
            }
            edges.add(edge);
        }
        return List.copyOf(edges);
    }

    private static BraidException invalid(String why) {
        return new BraidException(
                ErrorCode.INVALID_ARGUMENT, "This is not a canvas: " + why + ".", "Use a file that Export has saved.");
    }
}
