package dev.braid.internal.cli;

import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.TopicCycles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script, which is one job. */
record ScriptWork(Plan plan, Connectors connectors) implements Work {
    ScriptWork {
        TopicCycles.check(List.of(new TopicCycles.Member("the script", plan, connectors)));
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job("", plan, connectors));
    }

    @Override
    public Ending run(int threads, @Nullable Sink rejects, Terminal terminal) {
        EmbeddedJob job = new EmbeddedJob(plan, connectors, new JobOptions(threads, rejects));
        if (plan.hasLiveSource()) {
            terminal.whenInterrupted().accept(job::drain);
        }
        try {
            return new Ending(job.run(), null);
        } catch (BraidException e) {
            return new Ending(job.tallySoFar(), e);
        }
    }
}
