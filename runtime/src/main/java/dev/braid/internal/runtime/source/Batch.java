package dev.braid.internal.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Chunk;
import dev.braid.connector.KeyedMessage;
import dev.braid.connector.RecordSink;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import dev.braid.row.Stamps;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The records of one chunk. A worker or a reader fills it, the job's thread empties it, and then it is used again. */
final class Batch implements RecordSink {

    private static final int NO_SLOT = -1;

    private final RecordShape shape;
    private final int width;
    private final int timeSlot;
    private final RowBuffer rows = new RowBuffer();
    private final RowBuilder out = rows.builder();
    private final RowBuilder unconverted = new RowBuilder();
    private final Deque<Notice> notices = new ArrayDeque<>();

    /** The slots that no record of this batch, in any of its uses, has had. */
    private final int[] unseen;

    private int unseenCount;

    private @Nullable Chunk filledFrom;
    private @Nullable Object firstTime;
    private boolean decodedAny;
    private long leastTime = Times.END;
    private long firstArrival = Times.START;
    private int noticeCount;
    private int part;
    private long offset;

    Batch(RecordShape shape) {
        Scan scan = shape.scan();
        this.shape = shape;
        this.width = scan.fields().size() + (scan.wholeRecord() ? 1 : 0);
        this.timeSlot = scan.time() == null ? NO_SLOT : scan.time().slot();
        this.unseenCount = scan.fields().size();
        this.unseen = new int[unseenCount];
        for (int slot = 0; slot < unseenCount; slot++) {
            unseen[slot] = slot;
        }
    }

    void fill(Chunk chunk) {
        clear();
        fillUp(chunk);
    }

    void clear() {
        rows.clear();
        notices.clear();
        firstTime = null;
        leastTime = Times.END;
        firstArrival = Times.START;
        part = 0;
        offset = 0;
    }

    /** Adds whatever records the chunk has not given it already. */
    void fillUp(Chunk chunk) {
        filledFrom = chunk;
        chunk.decode(this);
        noticeCount = notices.size();
    }

    /** Tells the source that the job has taken every record. */
    void taken() {
        if (filledFrom != null) {
            filledFrom.taken();
            filledFrom = null;
        }
    }

    @Override
    public RowBuilder begin(int recordPart, long recordOffset) {
        part = recordPart;
        offset = recordOffset;
        out.begin(width, Row.NO_TIME, false);
        out.stampOrigin(shape.step(), recordPart, recordOffset);
        if (!shape.hasDeclaredTypes()) {
            return out;
        }
        unconverted.restart(width, Row.NO_TIME, false);
        return unconverted;
    }

    /** A time that is out of the ordinary goes the long way, which says what is wrong with it. */
    @Override
    public boolean takeWhole(int recordPart, long recordOffset, KeyedMessage message) {
        CustomCode.MessageRows messageRows = shape.messageRows();
        long millis = message.epochMillis();
        if (messageRows == null || millis < 0 || millis > Times.LATEST / Times.NANOS_PER_MILLI) {
            return false;
        }
        part = recordPart;
        offset = recordOffset;
        long time = millis * Times.NANOS_PER_MILLI;
        out.begin(messageRows.width(), time, false);
        out.stampOrigin(shape.step(), recordPart, recordOffset);
        messageRows.addCells(message, out);
        Row unused = out.finish();
        leastTime = Math.min(leastTime, time);
        return true;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        String problem = complete();
        if (problem != null) {
            malformed(part, offset, new String(raw, from, to - from, UTF_8), problem);
        }
    }

    @Override
    public void commit(Supplier<String> rawText) {
        String problem = complete();
        if (problem != null) {
            malformed(part, offset, rawText.get(), problem);
        }
    }

    /** When its first records arrived, or {@code Times.START} if that is now. */
    long firstArrival() {
        return firstArrival;
    }

    int lastPart() {
        return part;
    }

    long lastOffset() {
        return offset;
    }

    /** How many rows and notices have been taken, if the rows before this byte have. */
    int takenBefore(int end) {
        int count = noticeCount - notices.size();
        for (int at = 0; at < end; at += rows.rowAt(at).sizeInBytes()) {
            count++;
        }
        return count;
    }

    /** Leaves out the first so many rows and notices, and returns the byte at which the other rows start. */
    int passOver(int count) {
        int at = 0;
        for (int left = count; left > 0 && (at < rows.sizeInBytes() || !notices.isEmpty()); left--) {
            if (!notices.isEmpty() && notices.element().before() == at) {
                notices.remove();
            } else {
                at += rows.rowAt(at).sizeInBytes();
            }
        }
        return at;
    }

    /** Keeps the record that was begun, or returns why it is malformed. */
    private @Nullable String complete() {
        try {
            Row row = shape.hasDeclaredTypes() ? converted() : out.finish();
            decodedAny = true;
            noteFields(row);
            if (timeSlot != NO_SLOT) {
                setTime(row);
            }
            return null;
        } catch (ValueException e) {
            out.abandon();
            return e.problem();
        }
    }

    @Override
    public void commitTombstone(long epochMillis) {
        if (shape.hasDeclaredTypes()) {
            out.addCells(unconverted.finish(), width);
        }
        Row unused = out.finish();
        if (timeSlot != NO_SLOT) {
            long time = Math.min(epochMillis, Times.LATEST / Times.NANOS_PER_MILLI) * Times.NANOS_PER_MILLI;
            out.setTime(time);
            leastTime = Math.min(leastTime, time);
        }
    }

    @Override
    public void malformed(int recordPart, long recordOffset, String rawText, String detail) {
        part = recordPart;
        offset = recordOffset;
        notices.add(new Notice.Malformed(rows.sizeInBytes(), recordPart, recordOffset, rawText, detail));
    }

    @Override
    public void arrivedAt(long epochNanos) {
        if (firstArrival == Times.START) {
            firstArrival = epochNanos;
        } else {
            notices.add(new Notice.Arrival(rows.sizeInBytes(), epochNanos));
        }
    }

    @Override
    public void openLane(int lane) {
        notices.add(new Notice.LaneOpened(rows.sizeInBytes(), lane));
    }

    @Override
    public void promiseTime(int lane, String field, long epochNanos) {
        if (timeSlot != NO_SLOT
                && Spelling.fold(field)
                        .equals(Spelling.fold(
                                shape.scan().fields().get(timeSlot).name()))) {
            notices.add(new Notice.Promise(rows.sizeInBytes(), lane, epochNanos));
        }
    }

    @Override
    public void endLane(int lane) {
        notices.add(new Notice.LaneEnded(rows.sizeInBytes(), lane));
    }

    RowBuffer rows() {
        return rows;
    }

    /** In order. The reader removes each as it comes to it. */
    Deque<Notice> notices() {
        return notices;
    }

    /** How many rows start at or after this byte, with the malformed records that nobody has come to. */
    long recordsFrom(int start) {
        long count = notices.stream().filter(Notice.Malformed.class::isInstance).count();
        for (int at = start; at < rows.sizeInBytes(); at += rows.rowAt(at).sizeInBytes()) {
            count++;
        }
        return count;
    }

    /** The files or partitions that its records are from. */
    Set<Integer> parts() {
        Set<Integer> parts = new HashSet<>();
        for (int at = 0; at < rows.sizeInBytes(); at += rows.rowAt(at).sizeInBytes()) {
            parts.add(Stamps.firstPart(rows.rowAt(at)));
        }
        for (Notice notice : notices) {
            if (notice instanceof Notice.Malformed record) {
                parts.add(record.part());
            }
        }
        return parts;
    }

    long leastTime() {
        return leastTime;
    }

    /** The first value in the time field, readable or not. */
    @Nullable
    Object firstTime() {
        return firstTime;
    }

    boolean decodedAny() {
        return decodedAny;
    }

    BitSet unseen() {
        BitSet slots = new BitSet();
        for (int index = 0; index < unseenCount; index++) {
            slots.set(unseen[index]);
        }
        return slots;
    }

    private Row converted() {
        shape.convert(unconverted.finish(), out);
        return out.finish();
    }

    private void setTime(Row row) {
        if (firstTime == null) {
            firstTime = row.value(timeSlot);
        }
        long time = shape.time(row, timeSlot);
        out.setTime(time);
        leastTime = Math.min(leastTime, time);
    }

    private void noteFields(Row row) {
        for (int index = unseenCount - 1; index >= 0; index--) {
            if (row.type(unseen[index]) != CellType.MISSING) {
                unseen[index] = unseen[--unseenCount];
            }
        }
    }
}
