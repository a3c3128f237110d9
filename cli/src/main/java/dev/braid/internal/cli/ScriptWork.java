package dev.braid.internal.cli;

import dev.braid.connector.Sink;
import dev.braid.error.BraidException;
import dev.braid.internal.cli.progress.ProgressDisplay;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.TopicCycles;
import dev.braid.internal.runtime.flow.Observer;
import dev.braid.internal.runtime.state.MemoryBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script, which is one job. */
record ScriptWork(Job planned, Purpose purpose) implements Work {
    ScriptWork {
        TopicCycles.check(List.of(new TopicCycles.Member("the script", planned.plan(), planned.connectors())));
    }

    ScriptWork(Plan plan, Connectors connectors) {
        this(new Job("", plan, connectors, Observer.NONE), Purpose.RUN);
    }

    @Override
    public List<Job> jobs() {
        return List.of(planned);
    }

    @Override
    public Ending run(int threads, @Nullable Sink rejects, Terminal terminal) {
        MemoryBudget memory = MemoryBudget.of(planned.connectors().environment().commons());
        EmbeddedJob job = new EmbeddedJob(
                planned.plan(),
                planned.connectors(),
                new JobOptions(threads, rejects).observedBy(planned.observer()).withMemory(memory));
        if (planned.plan().hasLiveSource()) {
            purpose.starting(job::drain);
            terminal.whenInterrupted().accept(job::drain);
        }
        try (ProgressDisplay unused = new ProgressDisplay(terminal.status(), job::headway)) {
            return new Ending(job.run(), null);
        } catch (BraidException e) {
            return new Ending(job.tallySoFar(), e);
        }
    }
}
