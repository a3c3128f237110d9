package dev.braid.internal.canvas;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.NodeType;
import java.util.List;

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
