package dev.braid.internal.api.edge;

import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;

/** Tells the SQL planner about a typed stream. It is never read, since that stream takes its place in the plan. */
public final class StandInSource extends ObjectSource {
    private final boolean live;

    public StandInSource(String name, boolean live) {
        super(name);
        this.live = live;
    }

    @Override
    public boolean isLive() {
        return live;
    }

    @Override
    public SourceReader read(Selection selection) {
        throw new IllegalStateException("a stand-in was left in the plan");
    }
}
