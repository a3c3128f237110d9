package dev.braid.internal.runtime.source;

import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Passes one batch after another to the job, record by record, and gives each record its outcome at the source. */
final class Sender {
    /** Getting ready for a turn is wasted when broken records cut it short. */
    private static final int LEAST_BYTES_TO_EXPECT = 2048;

    private final int step;
    private final Ledger ledger;
    private final Account account;
    private final Outlet outlet;
    private final Timekeeper timekeeper;

    /** Null unless records can be late. */
    private final @Nullable Lanes lanes;

    /** Null unless Java code makes the rows that the job sees. */
    private final CustomCode.@Nullable Decoder decoder;

    private final int timeSlot;
    private final boolean rejectLate;
    private final boolean byArrival;
    private int nextRow;
    private boolean hasToldOfMalformed;

    Sender(
            RecordShape shape,
            Ledger ledger,
            Outlet outlet,
            Timekeeper timekeeper,
            CustomCode.@Nullable Decoder decoder) {
        Scan.EventTime time = shape.scan().time();
        this.step = shape.step();
        this.ledger = ledger;
        this.account = ledger.account();
        this.outlet = outlet;
        this.timekeeper = timekeeper;
        this.lanes = timekeeper.lanes();
        this.decoder = decoder;
        // A whole message always has its time, and in no cell.
        this.timeSlot = time == null || shape.messageRows() != null ? Scan.EventTime.COMPUTED : time.slot();
        this.rejectLate = time != null && time.rejectLate();
        this.byArrival = timekeeper.goesByArrival();
    }

    /** The offset, in the batch in hand, of the first row that the job has not had. */
    int nextRow() {
        return nextRow;
    }

    void beginAt(int row) {
        nextRow = row;
    }

    boolean rejectsLateRecords() {
        return rejectLate;
    }

    /** Sends at most so many rows and then so many notices, and says whether that has finished the batch. */
    boolean sendSome(Batch batch, int most, long now) {
        Notice notice = batch.notices().peek();
        int end = notice == null ? batch.rows().sizeInBytes() : notice.before();
        send(batch.rows(), end, most, now);
        if (nextRow == end) {
            takeNotices(batch.notices(), most, now);
        }
        tellOfFirstMalformed();
        return nextRow == batch.rows().sizeInBytes() && batch.notices().isEmpty();
    }

    /** Sends the whole of a finite source's batch. */
    void sendAll(Batch batch) {
        nextRow = 0;
        boolean finished = false;
        while (!finished) {
            finished = sendSome(batch, Integer.MAX_VALUE, Times.END);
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

    private void tellOfFirstMalformed() {
        Account.Example first = account.example(Outcome.MALFORMED);
        if (first != null && decoder != null && !hasToldOfMalformed) {
            hasToldOfMalformed = true;
            decoder.noteMalformed(first);
        }
    }

    /** A tombstone does, and has its message's timestamp instead. */
    private boolean lacksTimeField(Row read) {
        return timeSlot != Scan.EventTime.COMPUTED && read.isNull(timeSlot);
    }

    private void sendLate(Row row, Lanes itsLanes) {
        row.markLate();
        if (rejectLate) {
            ledger.setAside(row, Outcome.LATE, "it came after its stream's WATERMARK had passed its time");
            return;
        }
        // What a step still remembers must not depend on where turns happen to end.
        outlet.advance(itsLanes.time());
        account.count(Outcome.PASSED);
        outlet.emit(row);
    }

    private void takeNotices(Deque<Notice> notices, int most, long now) {
        for (int taken = 0;
                taken < most && !notices.isEmpty() && notices.element().before() == nextRow;
                taken++) {
            Notice notice = notices.remove();
            if (notice instanceof Notice.Malformed record) {
                record.setAside(step, ledger);
            } else if (notice instanceof Notice.Arrival next) {
                timekeeper.noteArrival(next.time());
            } else if (lanes != null) {
                lanes.take(notice, now);
            }
        }
    }
}
