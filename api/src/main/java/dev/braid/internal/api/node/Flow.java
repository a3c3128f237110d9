package dev.braid.internal.api.node;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** The nodes of one builder, each after its inputs. */
public final class Flow {
    private final List<Node> nodes = new ArrayList<>();

    public <N extends Node> N add(N node) {
        if (!nodes.containsAll(node.inputs)) {
            throw new IllegalArgumentException("The streams come from different builders, and so cannot be combined.");
        }
        nodes.add(node);
        return node;
    }

    /** A source is read once, however often it is asked for. */
    public Node addSource(SourceNode source) {
        for (Node node : nodes) {
            if (node instanceof SourceNode earlier && earlier.topic.equals(source.topic)) {
                if (!earlier.origin.equals(source.origin) || earlier.isTable != source.isTable) {
                    throw new BraidException(
                            ErrorCode.DUPLICATE_NAME,
                            source.place,
                            "'" + source.topic + "' is already read in another way, at " + earlier.place + ".",
                            "Use that stream twice, or make a table of it with toTable.");
                }
                return earlier;
            }
        }
        return add(source);
    }

    public List<Node> nodes() {
        return List.copyOf(nodes);
    }
}
