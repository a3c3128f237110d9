package dev.braid.internal.flink.source;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.flink.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each lane to one task, looks for new lanes, and tells every task how far the job's lanes have come. */
public final class LaneDealer implements SplitEnumerator<LaneSplit, LaneDealer.Dealt> {
    /**
     * What a checkpoint keeps.
     *
     * @param waiting the lanes that no task has
     */
    public record Dealt(String readerId, List<Integer> known, List<LaneSplit> waiting) {
        void write(StateWriter out) {
            out.writeText(readerId);
            out.writeLong(known.size());
            known.forEach(out::writeLong);
            waiting.forEach(split -> split.write(out));
        }

        static Dealt read(StateReader in) {
            Dealt dealt = new Dealt(in.readText(), new ArrayList<>(), new ArrayList<>());
            for (int left = in.readCount(); left > 0; left--) {
                dealt.known.add(in.readInt());
            }
            while (!in.isAtEnd()) {
                dealt.waiting.add(LaneSplit.read(in));
            }
            return dealt;
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger("dev.braid");
    private static final long SEARCH_MILLIS = 5000;

    private final Task task;
    private final int step;
    private final boolean mayGrow;
    private final TimeBoard board;
    private final String readerId;
    private final List<Integer> known;
    private final List<LaneSplit> waiting;
    private final SplitEnumeratorContext<LaneSplit> context;

    LaneDealer(Task task, int step, boolean mayGrow, Dealt dealt, SplitEnumeratorContext<LaneSplit> context) {
        this.task = task;
        this.step = step;
        this.mayGrow = mayGrow;
        this.board = TimeBoard.join(task.job.runId());
        this.readerId = dealt.readerId();
        this.known = new ArrayList<>(dealt.known());
        this.waiting = new ArrayList<>(dealt.waiting());
        this.context = context;
    }

    @Override
    public void start() {
        if (mayGrow) {
            context.callAsync(() -> task.source(step).separableLanes(), this::takeUpNewLanes, 0, SEARCH_MILLIS);
        }
    }

    /** A task announces no time until it has all of its lanes, or a later one could be behind what it had promised. */
    @Override
    public void addReader(int reader) {
        deal(reader);
        context.signalNoMoreSplits(reader);
    }

    @Override
    public void addSplitsBack(List<LaneSplit> splits, int reader) {
        waiting.addAll(splits);
    }

    /** Tasks never ask. */
    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {}

    @Override
    public void handleSourceEvent(int reader, SourceEvent event) {
        TimeNews news = (TimeNews) event;
        TimeNews answer = board.post(step, reader, news);
        if (news.wantsAnswer()) {
            // Ahead of the answer, which the task waits for before it ends.
            if (Drains.hasBegun(task.job.runId())) {
                context.sendEventToSourceReader(reader, new Drains.Order());
            }
            context.sendEventToSourceReader(reader, answer);
        }
    }

    @Override
    public Dealt snapshotState(long checkpoint) {
        return new Dealt(readerId, List.copyOf(known), List.copyOf(waiting));
    }

    @Override
    public void close() {
        board.leave(step);
        task.close();
    }

    private void takeUpNewLanes(@Nullable List<Integer> lanes, @Nullable Throwable failure) {
        if (lanes == null) {
            LOG.warn("The lanes of {} could not be listed. It will be tried again.", task.stages.idOf(step), failure);
            return;
        }
        for (int lane : lanes) {
            if (!known.contains(lane)) {
                known.add(lane);
                waiting.add(new LaneSplit(lane, readerId, true, new byte[0]));
            }
        }
        context.registeredReaders().keySet().forEach(this::deal);
    }

    private void deal(int reader) {
        List<LaneSplit> own =
                waiting.stream().filter(split -> readerOf(split) == reader).toList();
        if (!own.isEmpty()) {
            waiting.removeAll(own);
            context.assignSplits(new SplitsAssignment<>(Map.of(reader, own)));
        }
    }

    /** A task with no lane ends, and only the first is sure to have one. */
    private int readerOf(LaneSplit split) {
        return split.isNew() ? 0 : known.indexOf(split.lane()) % context.currentParallelism();
    }
}
