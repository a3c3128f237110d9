package dev.braid.internal.runtime.source;

import dev.braid.connector.PolledReader;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.runtime.work.Workers;
import org.jspecify.annotations.Nullable;

/** Reads one source in the way that suits it, from when its first rows are wanted. */
final class Intake implements AutoCloseable {
    private final Source source;
    private final RecordShape shape;
    private final SourceNode.Setting setting;
    private final boolean needsSurvey;
    private @Nullable Workers ownThread;
    private @Nullable Batches batches;
    private @Nullable TimeSurvey survey;
    private int chunksToPassOver;
    private boolean draining;
    private boolean endsWhenNothingIsReady;

    Intake(Source source, RecordShape shape, SourceNode.Setting setting, boolean needsSurvey) {
        this.source = source;
        this.shape = shape;
        this.setting = setting;
        this.needsSurvey = needsSurvey;
    }

    /** Has reading begin with a later chunk. Those before it are not decoded. */
    void beginAt(int chunk) {
        chunksToPassOver = chunk;
    }

    /** Starts to listen to a live source. A file waits for its turn, so that a job over many does not open them all. */
    void start() {
        if (source.isLive()) {
            Batches unused = batches();
        }
    }

    /** Whether {@link #next} would not wait on the outside world. A finite source always counts as ready. */
    boolean isReady() {
        return !source.isLive() || endsWhenNothingIsReady || batches().isReady();
    }

    /** The next batch, which is lent until the next call; null at the end. */
    @Nullable
    Batch next() {
        return endsWhenNothingIsReady && !batches().isReady() ? null : batches().next();
    }

    /** The first pass over the source's times, if it needs one and reading has begun. */
    @Nullable
    TimeSurvey survey() {
        return survey;
    }

    /** Ends a live source after what it has already taken in. */
    void drain() {
        if (source.isLive() && !draining) {
            draining = true;
            endsWhenNothingIsReady = !batches().drain();
        }
    }

    /** See {@link Batches#abandon}. The batch that was lent is overwritten. */
    long abandon() {
        return batches == null ? 0 : batches.abandon();
    }

    @Override
    public void close() {
        if (batches != null) {
            batches.close();
            batches = null;
        }
        if (ownThread != null) {
            ownThread.close();
        }
    }

    private Batches batches() {
        if (batches == null) {
            if (needsSurvey) {
                RecordShape timeOnly = shape.timeOnly();
                try (ReadAhead times = readOnSharedThreads(source.read(timeOnly.selection()), timeOnly)) {
                    survey = new TimeSurvey(times);
                }
            }
            SourceReader reader = source.read(shape.selection());
            passOverChunks(reader);
            batches = open(reader);
        }
        return batches;
    }

    private void passOverChunks(SourceReader reader) {
        for (int left = chunksToPassOver; left > 0; left--) {
            if (reader.next() == null) {
                reader.close();
                throw Place.notFound(shape.scan().source().name());
            }
        }
    }

    private Batches open(SourceReader reader) {
        if (!source.isLive()) {
            return readOnSharedThreads(reader, shape);
        }
        if (reader instanceof PolledReader polled) {
            return new PolledBatches(polled, shape, setting.workers(), setting.wakeUp());
        }
        // A read may wait for ever, so it cannot borrow a shared thread.
        ownThread = new Workers("live", 1);
        return new ReadAhead(reader, shape, ownThread, setting.depth(), setting.wakeUp());
    }

    private ReadAhead readOnSharedThreads(SourceReader reader, RecordShape wanted) {
        return new ReadAhead(reader, wanted, setting.workers(), setting.depth(), () -> {});
    }
}
