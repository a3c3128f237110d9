package dev.braid.internal.runtime.source;

import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.work.Workers;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.time.Clock;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Feeds one source's rows to the job, a turn at a time, marking the late ones and announcing the source's time. */
public final class SourceNode implements AutoCloseable {
    /**
     * What the sources and sinks of a job share.
     *
     * @param depth how many chunks to read ahead
     * @param wakeUp tells the job, from any thread, that it may have work
     */
    public record Setting(
            Workers workers,
            int depth,
            Runnable wakeUp,
            Frontier frontier,
            Clock clock,
            Connectors connectors,
            CustomCode code) {}

    /** Getting ready for a turn is wasted when broken records cut it short. */
    private static final int LEAST_BYTES_TO_EXPECT = 2048;

    private final RecordShape shape;
    private final Source source;
    private final Ledger ledger;
    private final Account account;
    private final Outlet outlet;
    private final Clock clock;
    private final Intake intake;

    /** Null unless it is a table with {@code REFRESH}, for which this reads in place of the intake. */
    private final @Nullable Copies copies;

    private final Positions positions;
    private List<RowBuffer> lastCopy = List.of();

    /** Null unless records can be late. */
    private final @Nullable Lanes lanes;

    /** Null unless Java code makes the rows that the job sees. */
    private final CustomCode.@Nullable Decoder decoder;

    private final int timeSlot;
    private final boolean rejectLate;
    private final boolean byArrival;
    private final boolean hasIdle;
    private final Doubts doubts;
    private final Trail trail;
    private final LongSupplier bytesToRead;

    private @Nullable Batch batch;
    private int nextRow;

    private long wallClock = Times.START;
    private long arrival = Times.START;

    private boolean cutShort;
    private boolean suspended;
    private boolean atRest;

    public SourceNode(
            Plan plan, int step, Source source, Ledger ledger, Outlet outlet, Positions positions, Setting setting) {
        Scan scan = (Scan) plan.steps().get(step).operation();
        Scan.EventTime time = scan.time();
        this.shape = new RecordShape(step, scan);
        this.source = source;
        this.ledger = ledger;
        this.account = ledger.account();
        this.outlet = outlet;
        this.clock = setting.clock();
        this.positions = positions;
        this.copies = scan.isRefreshed() ? new Copies(shape, setting.connectors(), setting.wakeUp()) : null;
        this.lanes = time == null || copies != null || time.waitNanos() == Times.END
                ? null
                : new Lanes(source, time, readClock(), setting.frontier());
        if (time != null && !source.isLive()) {
            setting.frontier().reach(Times.END);
        }
        this.timeSlot = time == null ? Scan.EventTime.COMPUTED : time.slot();
        this.rejectLate = time != null && time.rejectLate();
        this.byArrival = scan.live() && time == null;
        this.hasIdle = source.isLive() && time != null && time.idleNanos() != Times.END;
        this.decoder = setting.code().decoder(plan.steps().get(step).name());
        this.doubts = new Doubts(scan, source);
        this.trail = new Trail(scan.source().name(), copies == null ? source : null);
        boolean needsSurvey = time != null
                && !time.isComputed()
                && lanes == null
                && source.canBeReadAgain()
                && plan.feedsTimeBoundStep(step);
        this.intake = new Intake(source, shape, setting, needsSurvey);
        this.bytesToRead = () -> isEndless() ? -1 : Math.max(-1, source.sizeInBytes() * (needsSurvey ? 2 : 1));
    }

    /** Gives a row that the source itself sets aside as an object; null if it sets none aside. */
    public static @Nullable Expression rejectedRecord(String name, Scan scan, CustomCode code) {
        if (scan.time() == null || !scan.time().rejectLate()) {
            return null;
        }
        CustomCode.Decoder decoder = code.decoder(name);
        return decoder == null ? scan.record() : decoder.record();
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

    /** Fails now, before any output is created, if the source could not be read. */
    public void claim() {
        if (time() != Times.END) {
            source.claim();
        }
    }

    /** Starts a source that is new to a running job from the time that the job has promised, so earlier rows are late. */
    public void joinAt(long promised) {
        if (lanes != null) {
            lanes.startAt(promised);
        }
        outlet.advance(promised);
    }

    /** A live source takes records in from now on. */
    public void start() {
        if (time() == Times.END) {
            return;
        }
        if (copies != null) {
            copies.read();
        } else {
            intake.start();
        }
    }

    /** Whether a turn would not wait on the outside world. A finite source always counts as ready. */
    public boolean isReady() {
        return copies != null ? copies.isReady() : batch != null || cutShort || intake.isReady();
    }

    /** Sends on at most so many rows, and then the source's time. */
    public void takeTurn(int mostRows) {
        if (copies != null) {
            swapIn(copies.next());
            copies.readLater();
            return;
        }
        Batch current = batch != null ? batch : nextBatch();
        if (current == null && suspended) {
            atRest = true;
            return;
        }
        if (current == null) {
            close();
            outlet.advance(Times.END);
            return;
        }
        long now = isLive() || byArrival ? timeOfArrival() : Times.END;
        Notice notice = current.notices().peek();
        int end = notice == null ? current.rows().sizeInBytes() : notice.before();
        send(current.rows(), end, mostRows, now);
        if (nextRow == end) {
            takeNotices(current.notices(), mostRows, now);
        }
        if (nextRow == current.rows().sizeInBytes() && current.notices().isEmpty()) {
            trail.finish(current);
            batch = null;
        }
        announceTime(now);
    }

    /** Announces the time that a live source has reached by the wall clock alone. */
    public void letTimePass() {
        if (time() == Times.END || atRest) {
            return;
        }
        if (byArrival) {
            // Records that were kept for the job arrived earlier than now.
            if (!source.canReplay() || !isLive() || !(isReady() || source.hasBacklog())) {
                outlet.advance(readClock());
            }
        } else if (lanes != null && isLive()) {
            lanes.letTimePass(readClock(), batch != null, intake.isReady());
            outlet.advance(lanes.time());
        }
    }

    public boolean isLive() {
        return source.isLive();
    }

    public boolean hasBacklog() {
        return isLive() && source.hasBacklog();
    }

    /** Whether it goes on until it is drained. */
    public boolean isEndless() {
        return isLive() || copies != null;
    }

    /** Whether it has not yet given one whole reading, or if it is live, what it had at the start. */
    public boolean isOnFirstReading() {
        return copies != null ? !copies.hasGivenOne() : !isLive() || source.isLoading();
    }

    /** Whether its time can move on without a record. */
    public boolean followsWallClock() {
        return (byArrival || hasIdle) && time() != Times.END;
    }

    /** The lane whose silence keeps a live source's time from moving, if it has lasted so long. */
    public @Nullable Silence silentFor(long nanos) {
        if (lanes == null || !isLive() || hasIdle || time() == Times.END) {
            return null;
        }
        Silence silence = lanes.slowest(name());
        return wallClock - silence.since() >= nanos ? silence : null;
    }

    /** Ends a live source after what it has already taken in. */
    public void drain() {
        if (copies != null) {
            copies.drain();
        } else if (time() != Times.END) {
            intake.drain();
        }
    }

    /** Ends the source after the batch in hand, whatever is left unread. */
    public void cutShort() {
        cutShort = true;
    }

    /** Brings it to rest without ending it: at once, or after what it has taken in if that would not come again. */
    public void suspend() {
        if (!suspended) {
            suspended = true;
            source.suspend();
            atRest = trail.canReplay() || !isLive();
            if (!atRest) {
                intake.drain();
            }
        }
    }

    public boolean isAtRest() {
        return atRest;
    }

    public Trail trail() {
        return trail;
    }

    /** Sends on the rest of the batch in hand, unless a place within it can be saved. */
    public void comeToBookmark() {
        while (batch != null && !trail.isCounted()) {
            takeTurn(Integer.MAX_VALUE);
        }
    }

    public void save(StateWriter out) {
        trail.save(out, batch, nextRow);
        if (lanes != null) {
            lanes.save(out);
        }
        doubts.save(out);
        for (RowBuffer rows : lastCopy) {
            for (Row row : rows) {
                out.writeRow(row);
            }
        }
    }

    public void restore(StateReader in, UnaryOperator<Row> relayout) {
        trail.restore(in);
        if (trail.seeksPlace()) {
            intake.beginAt(trail.batchesDone());
        }
        if (byArrival && time() != Times.END) {
            wallClock = Math.max(wallClock, time());
        }
        if (lanes != null) {
            lanes.restore(in, step(), readClock());
        }
        doubts.restore(in);
        RowBuffer copy = new RowBuffer();
        while (!in.isAtEnd()) {
            copy.add(relayout.apply(in.readRow()));
        }
        lastCopy = List.of(copy);
    }

    /** Counts as pending what a live source of a failed job has taken in, since its senders take it for delivered. */
    public void abandon() {
        if (isLive()) {
            long inHand = batch == null ? 0 : batch.recordsFrom(nextRow);
            batch = null;
            for (long left = inHand + intake.abandon(); left > 0; left--) {
                account.countIn();
                account.count(Outcome.PENDING);
            }
        }
    }

    /** Null unless it had late records that mattered: it set them aside itself, or a step did. */
    public @Nullable String describeLateRecords(boolean aStepSetThemAside, Positions positions) {
        LateSummary lateness = aStepSetThemAside || rejectLate ? lateness(positions) : null;
        return lateness == null ? null : lateness.describe(name(), source);
    }

    /** Null if no record has been late. */
    public @Nullable LateSummary lateness(Positions positions) {
        return lanes == null || lanes.lateRecords().isEmpty()
                ? null
                : lanes.lateRecords().summarize(source, positions);
    }

    /** How many bytes it will have read at its end, over all its readings; -1 if that is not known. */
    public long bytesToRead() {
        return bytesToRead.getAsLong();
    }

    public long bytesRead() {
        return source.bytesRead();
    }

    public Doubts doubts() {
        return doubts;
    }

    @Override
    public void close() {
        intake.close();
        if (copies != null) {
            copies.close();
        }
    }

    /** When the next records came, which is now unless the source has kept them. */
    private long timeOfArrival() {
        return byArrival && arrival != Times.START ? Math.max(arrival, time()) : readClock();
    }

    /** The wall clock, which is kept from going back, since arrival times must not. */
    private long readClock() {
        wallClock = Math.max(wallClock, Times.of(clock.instant()));
        return wallClock;
    }

    /** Replaces the last copy in one turn, so that no record can meet a part of either. With no copy, the source ends. */
    private void swapIn(Copies.@Nullable Copy copy) {
        if (copy == null) {
            close();
            outlet.advance(Times.END);
            return;
        }
        lastCopy.forEach(old -> old.forEach(outlet::retract));
        lastCopy = copy.batches().stream().map(Batch::rows).toList();
        for (Batch next : copy.batches()) {
            next.parts().forEach(part -> positions.readAfresh(shape.step(), part, copy.source()));
            doubts.inspect(next);
            nextRow = 0;
            while (nextRow < next.rows().sizeInBytes() || !next.notices().isEmpty()) {
                Notice notice = next.notices().peek();
                send(
                        next.rows(),
                        notice == null ? next.rows().sizeInBytes() : notice.before(),
                        Integer.MAX_VALUE,
                        Times.END);
                takeNotices(next.notices(), Integer.MAX_VALUE, Times.END);
            }
        }
    }

    private void send(RowBuffer rows, int end, int mostRows, long now) {
        if (decoder == null && end - nextRow > LEAST_BYTES_TO_EXPECT) {
            outlet.expect(rows, nextRow);
        }
        for (int sent = 0; sent < mostRows && nextRow < end; sent++) {
            Row row = rows.rowAt(nextRow);
            nextRow += row.sizeInBytes();
            account.countIn();
            if (byArrival) {
                row.setTime(now);
            }
            Row read = row;
            if (decoder != null) {
                try {
                    row = decoder.decode(read);
                } catch (ValueException e) {
                    ledger.setAsideMalformed(row, decoder.rawText(row), e.problem());
                    continue;
                }
            }
            if (lanes != null && lanes.isLate(row, !lacksTimeField(read), now)) {
                sendLate(row, lanes);
            } else {
                account.count(Outcome.PASSED);
                outlet.emit(row);
            }
        }
    }

    /** A tombstone does, and has its message's timestamp instead. */
    private boolean lacksTimeField(Row read) {
        return timeSlot != Scan.EventTime.COMPUTED && read.isNull(timeSlot);
    }

    private void sendLate(Row row, Lanes timeKeeper) {
        row.markLate();
        if (rejectLate) {
            ledger.setAside(row, Outcome.LATE, "it came after its stream's WATERMARK had passed its time");
            return;
        }
        // What a step still remembers must not depend on where turns happen to end.
        outlet.advance(timeKeeper.time());
        account.count(Outcome.PASSED);
        outlet.emit(row);
    }

    private void takeNotices(Deque<Notice> notices, int most, long now) {
        for (int taken = 0;
                taken < most && !notices.isEmpty() && notices.element().before() == nextRow;
                taken++) {
            Notice notice = notices.remove();
            if (notice instanceof Notice.Malformed record) {
                record.setAside(shape.step(), ledger);
            } else if (notice instanceof Notice.Arrival next) {
                arrival = next.time();
            } else if (lanes != null) {
                lanes.take(notice, now);
            }
        }
    }

    private void announceTime(long now) {
        TimeSurvey survey = intake.survey();
        if (survey != null) {
            outlet.advance(survey.leastFrom(trail.batchesDone()));
        } else if (byArrival) {
            outlet.advance(now);
        } else if (lanes != null) {
            if (isLive()) {
                lanes.noteWhoSpoke(now);
            }
            outlet.advance(lanes.time());
        }
    }

    private @Nullable Batch nextBatch() {
        Batch next = cutShort ? null : intake.next();
        batch = next;
        nextRow = 0;
        if (next == null) {
            return null;
        }
        doubts.inspect(next);
        arrival = next.firstArrival();
        if (trail.seeksPlace()) {
            nextRow = trail.startIn(next);
        } else if (intake.survey() != null && next.leastTime() < outlet.time()) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    name() + " changed while it was being read.",
                    "Run again when it is complete, or give it a WATERMARK so that it is read only once.");
        }
        return next;
    }
}
