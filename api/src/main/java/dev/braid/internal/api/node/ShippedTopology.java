package dev.braid.internal.api.node;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.Place;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.remote.Shipping;
import dev.braid.row.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A topology with its functions and its job's properties, which each task of a cluster plans for itself. */
public final class ShippedTopology implements dev.braid.internal.runtime.remote.Blueprint {
    private static final long serialVersionUID = 1;

    // Fields are written in the order of their names. With the nodes before the survey, each node's inputs have been
    // written before it, and a long chain of steps does not make a deep stack.
    private final List<Node> nodes;
    private final boolean setsFailuresAside;
    private final Map<String, Object> configuration;
    private final Survey survey = new Survey();

    public ShippedTopology(Blueprint topology, Map<String, Object> configuration) {
        this.nodes = topology.nodes;
        this.setsFailuresAside = topology.setsFailuresAside;
        this.configuration = configuration;
    }

    /** Plans it for the client, before it is sent, and refuses it if any part would not reach the tasks. */
    public Parts prepare(Environment environment) {
        Opening opening = new Opening(environment);
        try {
            Shipping.rehearse(this);
        } catch (BraidException failure) {
            nodes.forEach(node -> rehearse(node, "'" + opening.planner.nameOf(node) + "'", node.place));
            configuration.forEach((name, value) -> rehearse(value, "The job's property " + name, null));
            throw failure;
        }
        return opening.parts();
    }

    @Override
    public Parts open(Environment environment) {
        return new Opening(environment).parts();
    }

    private static void rehearse(Object part, String subject, @Nullable Place place) {
        try {
            Shipping.rehearse(part);
        } catch (BraidException e) {
            throw new BraidException(
                            e.code(), place, subject + " cannot be sent to the tasks of a cluster.", e.advice())
                    .causedBy(e);
        }
    }

    private final class Opening {
        final Planner planner;
        final Plan plan;

        Opening(Environment environment) {
            Blueprint topology = new Blueprint(new Blueprint(nodes), setsFailuresAside);
            this.planner = new Planner(topology, configuration, environment, this::position, survey);
            this.plan = planner.plan();
        }

        Parts parts() {
            return new Parts(plan, planner.connectors(), planner.code());
        }

        private String position(Row row) {
            return new Positions(step -> planner.connectors.source(
                            ((Scan) plan.steps().get(step).operation()).source()))
                    .of(row);
        }
    }
}
