package dev.braid.streams;

import dev.braid.internal.api.node.Blueprint;
import dev.braid.internal.api.node.Node;
import java.util.List;

/** Sources, steps and sinks, ready to run. It never changes and keeps no records, so any number of jobs may run it. */
public final class Topology extends Blueprint {
    Topology(List<Node> nodes) {
        super(nodes);
    }

    private Topology(Topology other, boolean setsFailuresAside) {
        super(other, setsFailuresAside);
    }

    /**
     * The same topology, except that a function which throws does not stop the job. Its record counts as failed, and
     * goes to {@link KStream#rejects}.
     */
    public Topology settingFailuresAside() {
        return new Topology(this, true);
    }
}
