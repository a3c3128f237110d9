package dev.braid.internal.flink.sink;

import dev.braid.internal.flink.task.Briefing;

/** A sink in a job without checkpoints, which is never started again. So its rows go straight through. */
final class StraightSinkOperator extends SinkOperator {
    private static final long serialVersionUID = 1;

    StraightSinkOperator(Briefing.Packed job, int step) {
        super(job, step);
    }

    @Override
    void start() {
        sinks.add(new RunningSink(task, step, exits));
        sinks.get(0).start();
    }

    /** A user may still ask for a savepoint. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        flush();
    }

    @Override
    public void finish() {
        sinks.get(0).node().finish();
        report();
    }

    @Override
    void stop() {
        sinks.forEach(RunningSink::close);
    }
}
