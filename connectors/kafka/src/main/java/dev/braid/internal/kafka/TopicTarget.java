package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Refusal;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.outbox.Target;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Writes an outbox's records: as they come, or a checkpoint's in a transaction. */
final class TopicTarget implements Target {
    private final KafkaSink sink;
    private final String transactionalId;
    private final Destinations destinations;
    private Map<String, Object> config = Map.of();

    // Guarded by this.
    private @Nullable KafkaProducer<byte[], byte[]> plainProducer;
    private @Nullable Transactions transactions;
    private boolean closed;

    TopicTarget(KafkaSink sink, String transactionalId) {
        this.sink = sink;
        this.transactionalId = transactionalId;
        this.destinations = new Destinations(sink);
    }

    void open() {
        try {
            config = destinations.open();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public OptionalLong fence() {
        return transactions().fence();
    }

    @Override
    public List<Refusal.Failed> write(Entries entries) {
        KafkaProducer<byte[], byte[]> producer = plainProducer();
        Queue<Refusal.Failed> refused = new ConcurrentLinkedQueue<>();
        AtomicReference<@Nullable BraidException> failure = new AtomicReference<>();
        destinations.readClock();
        entries.forEach(entry -> {
            StagedRecord staged = StagedRecord.read(entry);
            String unfit = destinations.problemWith(staged.record());
            if (unfit != null) {
                refused.addAll(staged.refusals(unfit));
                return;
            }
            send(producer, staged.record(), problem -> {
                if (Failures.isAboutAccess(problem)) {
                    failure.set(destinations.failure(staged.record().topic(), problem));
                }
                refused.addAll(staged.refusals(Failures.refusal(problem)));
            });
        });
        producer.flush();
        // Closing fails the records that are under way, and those were not refused.
        requireOpen();
        BraidException known = failure.get();
        if (known != null) {
            throw known;
        }
        destinations.setTrouble(false);
        return List.copyOf(refused);
    }

    @Override
    public void writeOnce(long epoch, Entries entries, Notes notes) {
        transactions().writeOnce(epoch, entries, notes);
        destinations.setTrouble(false);
    }

    @Override
    public void noteStall(boolean stalled) {
        destinations.setTrouble(stalled);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (plainProducer != null) {
            plainProducer.close(Duration.ZERO);
        }
        if (transactions != null) {
            transactions.close();
        }
        destinations.close();
    }

    /** Waits for as long as the producer knows no partition for the record, or has no memory for it. */
    private void send(
            KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record, Consumer<Exception> refuse) {
        Thread sending = Thread.currentThread();
        AtomicBoolean mustWait = new AtomicBoolean();
        try {
            do {
                Future<RecordMetadata> unused = producer.send(record, (metadata, problem) -> {
                    if (problem instanceof TimeoutException
                            && Thread.currentThread().equals(sending)) {
                        mustWait.set(true);
                    } else if (problem != null) {
                        refuse.accept(problem);
                    }
                });
            } while (mustWait.getAndSet(false));
        } catch (KafkaException e) {
            throw destinations.failure(record.topic(), requireNonNullElse(e.getCause(), e));
        }
    }

    private synchronized KafkaProducer<byte[], byte[]> plainProducer() {
        requireOpen();
        if (plainProducer == null) {
            plainProducer = destinations.newProducer(config);
        }
        return plainProducer;
    }

    private synchronized Transactions transactions() {
        requireOpen();
        if (transactions == null) {
            transactions = new Transactions(sink.client(), transactionalId, destinations, config);
        }
        return transactions;
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new BraidException(
                    ErrorCode.OUTPUT_UNWRITABLE, "'" + sink.client().endpointName() + "' is closed.", "");
        }
    }
}
