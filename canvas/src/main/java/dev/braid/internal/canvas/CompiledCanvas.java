package dev.braid.internal.canvas;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.canvas.nodes.MergeNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a canvas comes to.
 *
 * @param nodes each after those that feed it
 */
public record CompiledCanvas(Canvas canvas, List<Draft> nodes) {

    /** The whole canvas. One with no output node prints the rows of its last nodes. It is refused if any has a problem. */
    public Assembly script() {
        requireReady();
        Assembly script = new Assembly();
        nodes.forEach(script::add);
        if (!hasOutput()) {
            List<Draft> last = nodes.stream()
                    .filter(node -> canvas.edges().stream()
                            .noneMatch(edge -> edge.from().equals(node.node.id())))
                    .toList();
            boolean onlySources = last.stream().allMatch(node -> node.inputs.isEmpty());
            last.stream()
                    .filter(node -> onlySources || !node.inputs.isEmpty())
                    .forEach(node -> node.outputs.values().forEach(flow -> script.select(node, flow)));
        }
        return script;
    }

    /** By node id, the likely key of each of these nodes, were they to be merged. */
    public Map<String, String> likelyKeys(List<String> ids) {
        Map<String, Flow> flows = new LinkedHashMap<>();
        ids.forEach(id -> nodes.stream()
                .filter(node -> node.node.id().equals(id))
                .flatMap(node -> Stream.ofNullable(node.outputs.get(Draft.OUT)))
                .forEach(flow -> flows.put(id, flow)));
        return MergeNode.likelyKeys(flows);
    }

    public boolean hasOutput() {
        return nodes.stream().anyMatch(node -> node.node.type() == NodeType.OUTPUT);
    }

    /** Throws the first problem, if there is one. */
    public void requireReady() {
        if (nodes.isEmpty()) {
            throw new BraidException(ErrorCode.INVALID_QUERY, "The canvas has no nodes.", "Add a source.");
        }
        for (Draft node : nodes) {
            if (!node.problems.isEmpty()) {
                throw new BraidException(
                        ErrorCode.INVALID_QUERY,
                        "The node '" + node.node.name() + "' is not ready.",
                        node.problems.get(0).message());
            }
        }
    }
}
