package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.sql.parse.SqlText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tap on each port of a run, and the connector by which its script reaches them. */
final class Taps implements SinkConnector {
    private static final String TYPE = "tap";

    private final Map<String, Tap> bySink = new HashMap<>();

    /** Adds to the script what sends a port's rows to a tap. */
    void add(Assembly script, Draft draft, String port, Flow flow, Tap tap) {
        String sink = SqlText.name(sinkName(draft, port));
        bySink.put(sinkName(draft, port), tap);
        script.add(draft, new Statement().add("CREATE SINK " + sink + " WITH (TYPE='" + TYPE + "')"))
                .add(
                        draft,
                        new Statement()
                                .add("INSERT INTO " + sink + " SELECT * FROM "
                                        + requireNonNullElse(draft.summarized, flow)
                                                .sql()));
    }

    /** An output node's rows are those that reach it. */
    static Map<String, Flow> portsOf(Draft draft) {
        return draft.node.type() == NodeType.OUTPUT ? Map.of(Draft.OUT, draft.input()) : draft.outputs;
    }

    /** It has a space, which the name of no node has. */
    static String sinkName(Draft draft, String port) {
        return draft.node.id() + " " + port;
    }

    boolean isTap(String sink) {
        return bySink.containsKey(sink);
    }

    Tap of(Draft draft, String port) {
        Tap tap = bySink.get(sinkName(draft, port));
        if (tap == null) {
            throw RequestException.notFound("Port", port, portsOf(draft).keySet());
        }
        return tap;
    }

    /** The tap on what reaches an input. */
    Tap before(Draft.Inlet inlet) {
        return inlet.from().outputs.entrySet().stream()
                .filter(port -> port.getValue().name().equals(inlet.flow().name()))
                .map(port -> of(inlet.from(), port.getKey()))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public List<String> properties() {
        return List.of();
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return requireNonNull(bySink.get(endpoint.name()));
    }
}
