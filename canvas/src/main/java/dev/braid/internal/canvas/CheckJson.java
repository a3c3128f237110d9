package dev.braid.internal.canvas;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Remark;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.profile.Column;
import dev.braid.internal.sql.parse.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the designer is told of each node, as JSON values. */
public final class CheckJson {
    private CheckJson() {}

    /** By node id. */
    public static Map<String, Object> of(CompiledCanvas canvas) {
        Map<String, Object> nodes = new LinkedHashMap<>();
        canvas.nodes().forEach(draft -> nodes.put(draft.node.id(), node(draft)));
        return nodes;
    }

    private static Map<String, Object> node(Draft draft) {
        List<Flow> flows = draft.outputs.isEmpty() ? draft.flows() : List.copyOf(draft.outputs.values());
        Map<String, Object> node = new LinkedHashMap<>();
        if (!flows.isEmpty() && (!draft.inputs.isEmpty() || draft.node.type() == NodeType.SOURCE)) {
            node.put("mode", mode(flows.get(0)));
        }
        node.put("live", flows.stream().anyMatch(Flow::live));
        node.put("ready", draft.isReady());
        node.put("problems", remarks(draft.problems));
        node.put("warnings", remarks(draft.warnings));
        Map<String, Object> inputs = new LinkedHashMap<>();
        draft.inputs.forEach((port, inlet) -> inputs.put(
                port,
                Map.of(
                        "node", inlet.from().node.id(),
                        "alias", SqlText.name(inlet.alias()),
                        "mode", mode(inlet.flow()),
                        "fields", fields(inlet.flow()))));
        node.put("inputs", inputs);
        Map<String, Object> outputs = new LinkedHashMap<>();
        draft.outputs.forEach((port, flow) -> outputs.put(port, Map.of("fields", fields(flow))));
        node.put("outputs", outputs);
        node.putAll(draft.details);
        return node;
    }

    private static String mode(Flow flow) {
        return flow.batch() ? "batch" : "streaming";
    }

    private static List<Map<String, Object>> remarks(List<Remark> remarks) {
        return remarks.stream().distinct().map(CheckJson::remark).toList();
    }

    private static Map<String, Object> remark(Remark remark) {
        Map<String, Object> json =
                new LinkedHashMap<>(Map.of("setting", remark.setting(), "message", remark.message()));
        if (remark.offset() >= 0) {
            json.put("offset", (long) remark.offset());
        }
        return json;
    }

    private static List<Map<String, Object>> fields(Flow flow) {
        return flow.fields().stream()
                .filter(field -> !field.name().isEmpty())
                .map(CheckJson::field)
                .toList();
    }

    private static Map<String, Object> field(Field field) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", field.name());
        json.put("sql", SqlText.name(field.name()));
        field.column().ifPresent(column -> json.put("type", column.type().label()));
        json.put("samples", field.column().map(Column::samples).orElse(List.of()));
        json.put("readsAsTime", field.column().flatMap(Column::timing).isPresent());
        json.put("computed", field.origins().isEmpty());
        return json;
    }
}
