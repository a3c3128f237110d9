package dev.braid.internal.api.node;

import static dev.braid.internal.api.record.Untyped.cast;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.edge.ObjectConnector;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.api.step.Guard;
import dev.braid.internal.api.step.MessageParts;
import dev.braid.internal.api.step.SinkEncoder;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.sql.catalog.Declarations;
import dev.braid.typed.Producing;
import dev.braid.typed.TopicDefaults;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a stream to a sink, or hands it to a function. */
public final class SinkNode extends Node {
    /** How to write to a sink. */
    public interface Destination extends Serializable {
        Resolved resolve(String topic, Map<String, Object> configuration);
    }

    /** A sink for one job, under its name in the tally. */
    public record Resolved(String name, Map<String, String> properties, SinkEncoder.Form form) {}

    /** A sink that the job's properties have no say in. */
    public record Described(Map<String, String> properties, SinkEncoder.Form form) implements Destination {
        @Override
        public Resolved resolve(String name, Map<String, Object> configuration) {
            return new Resolved(name, properties, form);
        }
    }

    /** A topic of keyed messages, which with null is written as the class path's defaults say. */
    public record Topic(@Nullable Producing<?, ?> producing) implements Destination {
        @Override
        public Resolved resolve(String topic, Map<String, Object> configuration) {
            Producing<Object, Object> how =
                    producing != null ? cast(producing) : defaults(topic).producing();
            Producing.Binding<Object, Object> binding = how.bind(topic, configuration);
            return new Resolved(
                    binding.name(), binding.properties(), new SinkEncoder.Form.Bytes(binding.keys(), binding.values()));
        }
    }

    private final @Nullable String topic;
    private final Destination destination;

    public SinkNode(Node input, String topic, Destination destination) {
        this(input, null, topic, destination);
    }

    private SinkNode(Node input, @Nullable String name, @Nullable String topic, Destination destination) {
        super(List.of(input), name);
        this.topic = topic;
        this.destination = destination;
    }

    /** A sink that calls the action with each key and value. */
    public static SinkNode forEach(Node input, @Nullable String name, Untyped.Binary action) {
        return new SinkNode(input, name, null, new Described(Map.of(), new SinkEncoder.Form.Handed(action, false)));
    }

    static TopicDefaults defaults(String topic) {
        return ServiceLoader.load(TopicDefaults.class)
                .findFirst()
                .orElseThrow(() -> new BraidException(
                        ErrorCode.MISSING_SETTING,
                        "'" + topic
                                + "' has only a name, which means a Kafka topic, and Kafka is not on the class path.",
                        "Depend on braid-connector-kafka, or say where it is with From or To."));
    }

    /** Whether it makes bytes of its records, rather than hand them to the application, which expects them in order. */
    boolean encodes() {
        return !(destination instanceof Described described && described.form() instanceof SinkEncoder.Form.Handed);
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Resolved resolved =
                destination.resolve(topic != null ? topic : planner.name(this, "foreach"), planner.configuration);
        String name = planner.knowAs(this, resolved.name());
        SinkEncoder.Form form = resolved.form();
        if (planner.isForTasks && form instanceof SinkEncoder.Form.Handed given && given.fillsCollection()) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + name + "' is a collection in this process, which the tasks of a cluster cannot add to.",
                    "Write to a file, a topic or a table, or run the job on the embedded engine.");
        }
        boolean handed = form instanceof SinkEncoder.Form.Handed;
        boolean isTopic = form instanceof SinkEncoder.Form.Bytes bytes && bytes.keys() != null;

        Survey.OfSink found = planner.survey.ofSink(this, () -> survey(resolved, planner));
        Endpoint endpoint = found.endpoint();
        List<String> carried = found.carriedMetadata();
        SinkEncoder.Tap tap = null;
        if (planner.pipes != null && topic != null) {
            endpoint = ObjectConnector.endpoint(name);
            // So that a test tries the codec for keys too.
            carried = isTopic ? List.of(MessageParts.KEY) : List.of();
            tap = planner.pipes.addOutput(
                    topic, isTopic, planner.connectors.environment().clock());
        }

        Planned input = plannedInputs.get(0);
        String stepName = planner.helperName(name, input.alias());
        Guard guard = planner.guard(stepName, this);
        int step = planner.add(
                guard,
                stepName,
                new Operation.Custom("encode", handed ? "hands over each record" : "encodes each record", true),
                input,
                1 + carried.size(),
                planner.tails.encoderAt(this, guard, encoders(form, carried, tap, planner), planner.code));
        planner.writes.add(endpoint, SinkEncoder.layout(form), input.at(step));
        return input;
    }

    private Supplier<SinkEncoder> encoders(
            SinkEncoder.Form form, List<String> carried, SinkEncoder.@Nullable Tap tap, Planner planner) {
        Clock latest = followsAWindow(this) ? planner.connectors.environment().clock() : null;
        return () -> new SinkEncoder(form, carried, planner.carriers, tap, latest);
    }

    private Survey.OfSink survey(Resolved resolved, Planner planner) {
        Endpoint endpoint = resolved.form() instanceof SinkEncoder.Form.Handed
                ? ObjectConnector.endpoint(resolved.name())
                : declare(resolved, planner);
        return new Survey.OfSink(
                endpoint,
                planner.pipes == null ? planner.connectors.sink(endpoint).carriedMetadata() : List.of());
    }

    private static boolean followsAWindow(Node last) {
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Node> unseen = new ArrayDeque<>(List.of(last));
        while (!unseen.isEmpty()) {
            Node node = unseen.remove();
            if (node instanceof AggregateNode || node instanceof SqlNode) {
                return true;
            }
            node.inputs.stream().filter(seen::add).forEach(unseen::add);
        }
        return false;
    }

    private Endpoint declare(Resolved resolved, Planner planner) {
        try {
            return Declarations.sink(resolved.name(), resolved.properties(), Path.of(""), planner.connectors);
        } catch (BraidException e) {
            throw e.movedTo(place);
        }
    }
}
