package dev.braid.internal.runtime.model;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.runtime.harness.PlanBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A plan that is being put together at random, and the data for its sources. */
public final class Trial {
    private final PlanBuilder plan = new PlanBuilder();
    private final Map<String, Feed> feeds = new LinkedHashMap<>();
    private final Random random;
    private final boolean live;
    private final int mostRows;

    public Trial(Random random, boolean live, int mostRows) {
        this.random = random;
        this.live = live;
        this.mostRows = mostRows;
    }

    public PlanBuilder plan() {
        return plan;
    }

    public Map<String, Feed> feeds() {
        return feeds;
    }

    /** Adds a step with a new source for each of its inputs. */
    public int overSources(Operation operation) {
        int inputs = 1;
        if (operation instanceof Reconcile reconcile) {
            inputs = reconcile.sides().size();
        } else if (operation instanceof Operation.Union) {
            inputs = 1 + random.nextInt(3);
        } else if (operation instanceof Join) {
            inputs = 2;
        } else if (operation instanceof JoinsInWindows joins) {
            inputs = joins.rules().size();
        }
        return plan.step(
                operation,
                IntStream.range(0, inputs)
                        .map(input -> operation.isTable(input) ? table() : stream())
                        .toArray());
    }

    public int stream() {
        String name = nextName();
        Feed feed = Feed.random(name, mostRows, random);
        feeds.put(name, feed);
        return plan.scan(name, live, PlanBuilder.eventTime(feed.waitNanos(), false));
    }

    public int table() {
        String name = nextName();
        feeds.put(name, Feed.random(name, 12, random).asTable());
        return plan.scan(name, false, null);
    }

    private String nextName() {
        return Character.toString('a' + feeds.size());
    }
}
