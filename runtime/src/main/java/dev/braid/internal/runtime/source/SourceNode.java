package dev.braid.internal.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.work.Workers;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Feeds one source's rows to the job, a turn at a time, marking the late ones and announcing the source's time. */
public final class SourceNode implements AutoCloseable {
    /**
     * What the sources of a job share.
     *
     * @param depth how many chunks to read ahead
     * @param whenLiveInputComes is called on another thread
     */
    public record Setting(Workers workers, int depth, Runnable whenLiveInputComes, Clock clock) {}

    /** Getting ready for a turn is wasted when broken records cut it short. */
    private static final int LEAST_BYTES_TO_EXPECT = 2048;

    private final RecordShape shape;
    private final Source source;
    private final Ledger ledger;
    private final Account account;
    private final Outlet outlet;
    private final Setting setting;
    private final Lane lane;
    private final boolean hasWatermark;
    private final boolean rejectLate;
    private final boolean needsSurvey;
    private final boolean byArrival;
    private final boolean hasIdle;
    private final @Nullable LiveTime liveTime;
    private final Doubts doubts;
    private final RowBuilder place = new RowBuilder();

    private @Nullable Workers liveReader;
    private @Nullable ReadAhead batches;
    private @Nullable TimeSurvey survey;
    private @Nullable Batch batch;
    private int nextRow;
    private int batchesDone;
    private boolean draining;
    private boolean endsWhenNothingIsReady;

    public SourceNode(Plan plan, int step, Source source, Ledger ledger, Outlet outlet, Setting setting) {
        Scan scan = (Scan) plan.steps().get(step).operation();
        Scan.EventTime time = scan.time();
        this.shape = new RecordShape(step, scan);
        this.source = source;
        this.ledger = ledger;
        this.account = ledger.account();
        this.outlet = outlet;
        this.setting = setting;
        this.lane = new Lane(time == null ? Times.END : time.waitNanos());
        this.hasWatermark = time != null && time.waitNanos() != Times.END;
        this.rejectLate = time != null && time.rejectLate();
        this.needsSurvey = time != null && !hasWatermark && source.canBeReadAgain() && plan.feedsTimeBoundStep(step);
        this.byArrival = source.isLive() && time == null;
        long idleNanos = time == null ? Times.END : time.idleNanos();
        this.hasIdle = idleNanos != Times.END;
        this.liveTime = source.isLive() ? new LiveTime(setting.clock(), lane, idleNanos) : null;
        this.doubts = new Doubts(scan, source);
    }

    public String name() {
        return shape.scan().source().name();
    }

    public int step() {
        return shape.step();
    }

    public long time() {
        return outlet.time();
    }

    public Account account() {
        return account;
    }

    /** Whether a turn would not wait on the outside world. A finite source always counts as ready. */
    public boolean isReady() {
        return batch != null || !isLive() || endsWhenNothingIsReady || batches().isReady();
    }

    /** Sends on at most so many rows, and then the source's time. */
    public void takeTurn(int mostRows) {
        Batch current = batch != null ? batch : nextBatch();
        if (current == null) {
            close();
            outlet.advance(Times.END);
            return;
        }
        Batch.Malformed broken = current.malformedRecords().peek();
        int end = broken == null ? current.rows().sizeInBytes() : broken.before();
        send(current.rows(), end, mostRows);
        if (nextRow == end && broken != null) {
            setAside(current.malformedRecords().remove());
        } else if (nextRow == end) {
            batch = null;
            batchesDone++;
        }
        if (liveTime != null) {
            liveTime.breakSilence();
        }
        outlet.advance(survey != null ? survey.leastFrom(batchesDone) : lane.threshold());
    }

    /** Announces the time that a live source has reached by the wall clock alone. */
    public void letTimePass() {
        if (liveTime == null || time() == Times.END) {
            return;
        }
        if (byArrival) {
            outlet.advance(liveTime.read());
        } else if (isReady() || !source.isListening()) {
            liveTime.breakSilence();
        } else {
            liveTime.moveIdleLane();
            outlet.advance(lane.threshold());
        }
    }

    public boolean isLive() {
        return liveTime != null;
    }

    /** Whether its time can move on without a record. */
    public boolean followsWallClock() {
        return byArrival || (isLive() && hasIdle);
    }

    /** For how long a live source's silence has kept its time from moving. */
    public long stillSilentNanos() {
        return liveTime == null || followsWallClock() || time() == Times.END ? 0 : liveTime.silentNanos();
    }

    /** Ends a live source after what it has already taken in. */
    public void drain() {
        if (isLive() && !draining) {
            draining = true;
            endsWhenNothingIsReady = !batches().drain();
        }
    }

    /** Null unless it had late records that mattered: it set them aside itself, or a step did. */
    public @Nullable String describeLateRecords(boolean aStepSetThemAside, Positions positions) {
        boolean mattered = lane.hasLateRecords() && (aStepSetThemAside || rejectLate);
        return mattered ? lane.describeLateRecords(name(), source, positions) : null;
    }

    public Doubts doubts() {
        return doubts;
    }

    @Override
    public void close() {
        if (batches != null) {
            batches.close();
            batches = null;
        }
        if (liveReader != null) {
            liveReader.close();
        }
    }

    private void send(RowBuffer rows, int end, int mostRows) {
        if (end - nextRow > LEAST_BYTES_TO_EXPECT) {
            outlet.expect(rows, nextRow);
        }
        long arrival = byArrival ? requireNonNull(liveTime).read() : Row.NO_TIME;
        for (int sent = 0; sent < mostRows && nextRow < end; sent++) {
            Row row = rows.rowAt(nextRow);
            nextRow += row.sizeInBytes();
            account.countIn();
            if (byArrival) {
                row.setTime(arrival);
            }
            if (hasWatermark && lane.isLate(row)) {
                sendLate(row);
            } else {
                account.count(Outcome.PASSED);
                outlet.emit(row);
            }
        }
    }

    private void sendLate(Row row) {
        row.markLate();
        if (rejectLate) {
            ledger.setAside(row, Outcome.LATE, "it came after its stream's WATERMARK had passed its time");
            return;
        }
        // What a step still remembers must not depend on where turns happen to end.
        outlet.advance(lane.threshold());
        account.count(Outcome.PASSED);
        outlet.emit(row);
    }

    private void setAside(Batch.Malformed record) {
        place.restart(0, Row.NO_TIME, false);
        place.stampOrigin(shape.step(), record.part(), record.offset());
        account.countIn();
        ledger.setAsideMalformed(place.finish(), record.rawText(), record.detail());
    }

    private @Nullable Batch nextBatch() {
        Batch next = endsWhenNothingIsReady && !batches().isReady()
                ? null
                : batches().next();
        batch = next;
        nextRow = 0;
        if (next == null) {
            return null;
        }
        doubts.inspect(next);
        if (liveTime != null) {
            lane.capAt(liveTime.read());
        }
        if (survey != null && next.leastTime() < outlet.time()) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    name() + " changed while it was being read.",
                    "Run again when it is complete, or give it a WATERMARK so that it is read only once.");
        }
        return next;
    }

    /** Starts reading only when the first rows are wanted, so that a job over many files does not open them all. */
    private ReadAhead batches() {
        if (batches != null) {
            return batches;
        }
        if (needsSurvey) {
            try (ReadAhead times =
                    new ReadAhead(source, shape.timeOnly(), setting.workers(), setting.depth(), () -> {})) {
                survey = new TimeSurvey(times);
            }
        }
        if (source.isLive()) {
            // A read may wait for ever, so it cannot borrow a shared thread.
            liveReader = new Workers("live", 1);
            batches = new ReadAhead(source, shape, liveReader, setting.depth(), setting.whenLiveInputComes());
        } else {
            batches = new ReadAhead(source, shape, setting.workers(), setting.depth(), () -> {});
        }
        return batches;
    }
}
