package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Refusal;
import dev.braid.error.BraidException;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.Transport;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Hands messages to the producer, which batches them, and keeps count of those that no broker has answered for. */
final class Sender implements Transport {
    private static final long MOST_BYTES_UNDER_WAY = Destinations.MOST_BYTES_UNDER_WAY;

    /** Roughly what a record under way costs besides its value and its rows, so that empty ones count too. */
    private static final int OVERHEAD_BYTES = 256;

    private static final Duration TROUBLE_AFTER = Duration.ofSeconds(5);
    private static final Duration LAST_PATIENCE = Duration.ofSeconds(60);
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Destinations destinations;
    private final RecordMaker records;

    // What is sent and what is answered are counted apart, so that two threads do not take turns at one counter.
    private final AtomicLongArray rowsSent;
    private final AtomicLongArray rowsAnswered;
    private final AtomicLong bytesSent = new AtomicLong();
    private final AtomicLong bytesAnswered = new AtomicLong();

    private final AtomicReference<@Nullable Runnable> whenRoom = new AtomicReference<>();
    private volatile @Nullable BraidException failure;
    private volatile boolean closed;
    private volatile boolean gaveUp;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private long lastBytesAnswered;
    private long answeredAt = System.nanoTime();
    private @Nullable Page page;
    private @Nullable Thread handingOver;
    private boolean mustWait;
    private boolean wasWaiting;

    Sender(KafkaSink sink, RecordMaker records, int queries) {
        this.destinations = new Destinations(sink);
        this.records = records;
        this.rowsSent = new AtomicLongArray(queries);
        this.rowsAnswered = new AtomicLongArray(queries);
    }

    void start() {
        try {
            producer = destinations.newProducer(destinations.open());
            destinations.learnPartitions(producer);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public boolean isTombstone(int query, Row row) {
        return records.isTombstone(query, row);
    }

    @Override
    public boolean releasesInOrder() {
        return true;
    }

    @Override
    public void send(Outgoing message) {
        throwAnyFailure();
        ProducerRecord<byte[], byte[]> record = records.make(message);
        String problem = destinations.problemWith(record);
        if (problem != null) {
            message.refuse(problem);
            return;
        }
        Answer answer = new Answer(message, record.topic());
        rowsSent.lazySet(message.query(), rowsSent.get(message.query()) + message.rowCount());
        bytesSent.lazySet(bytesSent.get() + answer.bytes);
        try {
            while (!answer.handOver(record)) {
                destinations.setTrouble(true);
            }
        } catch (KafkaException e) {
            throw destinations.failure(record.topic(), requireNonNullElse(e.getCause(), e));
        }
    }

    /** The producer sends what it has within its {@code linger.ms}, so this only looks for trouble. */
    @Override
    public void flush() {
        throwAnyFailure();
        destinations.readClock();
        long answered = bytesAnswered.get();
        if (answered != lastBytesAnswered || answered == bytesSent.get()) {
            lastBytesAnswered = answered;
            answeredAt = System.nanoTime();
            wasWaiting = false;
        } else if (!wasWaiting) {
            // A job with nothing under way sleeps, and that time was no wait.
            answeredAt = System.nanoTime();
            wasWaiting = true;
        }
        destinations.setTrouble(System.nanoTime() - answeredAt > TROUBLE_AFTER.toNanos());
    }

    @Override
    public long nanosUntilFlush() {
        return bytesUnderWay() > 0 || destinations.isInTrouble() || failure != null
                ? WATCH_INTERVAL.toNanos()
                : Long.MAX_VALUE;
    }

    @Override
    public long unconfirmedRows(int query) {
        return rowsSent.get(query) - rowsAnswered.get(query);
    }

    @Override
    public boolean isFull(Runnable listener) {
        if (bytesUnderWay() < MOST_BYTES_UNDER_WAY) {
            return false;
        }
        whenRoom.set(listener);
        return bytesUnderWay() >= MOST_BYTES_UNDER_WAY;
    }

    @Override
    public void finish() {
        for (flush(); bytesUnderWay() > 0 && !closed; flush()) {
            if (System.nanoTime() - answeredAt > LAST_PATIENCE.toNanos()) {
                gaveUp = true;
                break;
            }
            LockSupport.parkNanos(Times.NANOS_PER_MILLI);
        }
        // This fails whatever is still under way, and waits until each such row has been told.
        requireNonNull(producer).close(Duration.ZERO);
        destinations.setTrouble(false);
    }

    @Override
    public void close() {
        closed = true;
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
        destinations.close();
    }

    private long bytesUnderWay() {
        return bytesSent.get() - bytesAnswered.get();
    }

    private void throwAnyFailure() {
        BraidException known = failure;
        if (known != null) {
            throw known;
        }
    }

    /** Rows that are under way, end to end, since as objects every garbage collection would copy each of them. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Page(byte[] rows, Consumer<Refusal> refusals) {}

    private final class Answer implements Callback {
        private final Page holder;
        private final String topic;
        private final int query;
        private final int firstRowAt;
        private final int rowCount;
        private final int bytes;

        Answer(Outgoing message, String topic) {
            List<Row> rows = message.rows();
            boolean isAlone = rows.size() == 1;
            Row first = isAlone ? rows.get(0) : endToEnd(rows);
            int rowBytes = isAlone ? first.sizeInBytes() : first.bytes().length;
            if (page == null || page.rows != first.bytes()) {
                page = new Page(first.bytes(), message.refusals());
            }
            this.holder = page;
            this.topic = topic;
            this.query = message.query();
            this.firstRowAt = first.offset();
            this.rowCount = rows.size();
            this.bytes = message.payload().length + rowBytes + OVERHEAD_BYTES;
        }

        /** The first of the rows, in an array that holds them all and nothing else. */
        private static Row endToEnd(List<Row> rows) {
            RowBuffer all = new RowBuffer();
            rows.forEach(all::add);
            return all.copy().rowAt(0);
        }

        /** False if the producer could not take the record yet, as it knows no partition for it or has no memory. */
        boolean handOver(ProducerRecord<byte[], byte[]> record) {
            handingOver = Thread.currentThread();
            mustWait = false;
            Future<RecordMetadata> unused = requireNonNull(producer).send(record, this);
            return !mustWait;
        }

        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception problem) {
            if (problem instanceof TimeoutException && Thread.currentThread().equals(handingOver)) {
                mustWait = true;
                return;
            }
            if (problem != null) {
                refuse(problem);
            }
            rowsAnswered.addAndGet(query, rowCount);
            bytesAnswered.addAndGet(bytes);
            if (whenRoom.get() != null && bytesUnderWay() <= MOST_BYTES_UNDER_WAY * 3 / 4) {
                Runnable listener = whenRoom.getAndSet(null);
                if (listener != null) {
                    listener.run();
                }
            }
        }

        private void refuse(Exception problem) {
            if (Failures.isAboutAccess(problem)) {
                // Every later row would fail too.
                failure = destinations.failure(topic, problem);
            }
            String detail = gaveUp ? "no broker confirmed it before the job ended" : Failures.refusal(problem);
            int at = firstRowAt;
            for (int index = 0; index < rowCount; index++) {
                Row row = new Row(holder.rows, at).copy();
                holder.refusals.accept(new Refusal.Failed(query, row, detail));
                at += row.sizeInBytes();
            }
        }
    }
}
