package dev.braid.internal.api.node;

import java.util.List;

/** What a public topology is made of, kept where only Braid can reach it. */
public class Blueprint {
    final List<Node> nodes;
    final boolean setsFailuresAside;

    protected Blueprint(List<Node> nodes) {
        this.nodes = nodes;
        this.setsFailuresAside = false;
    }

    protected Blueprint(Blueprint other, boolean setsFailuresAside) {
        this.nodes = other.nodes;
        this.setsFailuresAside = setsFailuresAside;
    }
}
