package dev.braid.internal.flink.job;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.Standing;
import dev.braid.internal.runtime.remote.RemoteRun;
import java.util.function.Consumer;

/** A job whose state says that it had come to its end, so that nothing was submitted. */
record EndedRun(Tally tally, long lastCheckpoint) implements RemoteRun {
    @Override
    public Tally await() {
        return tally;
    }

    @Override
    public Tally tallySoFar() {
        return tally;
    }

    @Override
    public Standing standing() {
        return new Standing(lastCheckpoint, false);
    }

    @Override
    public void suspend() {}

    @Override
    public void drain() {}

    @Override
    public void whenSetBack(Consumer<String> listener) {}

    @Override
    public void close() {}
}
