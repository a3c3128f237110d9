package dev.braid.internal.kafka;

import dev.braid.connector.Refusal;
import dev.braid.internal.formats.outbox.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** One try at sending a checkpoint's records in a transaction, which it begins and leaves open. */
final class Attempt {
    /** A record that failed, perhaps only because another did. The index counts the entries from 0. */
    record Suspect(int index, ProducerRecord<byte[], byte[]> record) {}

    private final KafkaProducer<byte[], byte[]> producer;
    private final Destinations destinations;
    private final Map<Integer, String> refusedByBroker;
    private final Consumer<String> beforeBeginning;
    private final List<Refusal.Failed> refused = new ArrayList<>();
    private final Queue<Suspect> suspects = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Exception> firstProblem = new AtomicReference<>();
    private @Nullable String firstTopic;
    private int entriesSeen;

    /**
     * Sends nothing yet.
     *
     * @param refusedByBroker why earlier attempts found that entries, by their indexes, cannot be sent
     * @param beforeBeginning is given the first record's topic
     */
    Attempt(
            KafkaProducer<byte[], byte[]> producer,
            Destinations destinations,
            Map<Integer, String> refusedByBroker,
            Consumer<String> beforeBeginning) {
        this.producer = producer;
        this.destinations = destinations;
        this.refusedByBroker = refusedByBroker;
        this.beforeBeginning = beforeBeginning;
    }

    /** Gives what is wrong with the record itself, if anything, and throws any other failure. */
    static @Nullable Exception sendAlone(
            KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record) {
        Future<RecordMetadata> answer = producer.send(record);
        producer.flush();
        try {
            RecordMetadata unused = answer.get();
            return null;
        } catch (ExecutionException e) {
            if (Failures.hasCause(
                    e,
                    InvalidRecordException.class,
                    InvalidTimestampException.class,
                    RecordTooLargeException.class,
                    RecordBatchTooLargeException.class)) {
                return e;
            }
            throw new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Returns once the brokers have every record, or throws a {@link KafkaException}. */
    void send(Target.Entries entries) {
        destinations.readClock();
        entries.forEach(this::send);
        producer.flush();
        Exception problem = firstProblem.get();
        if (problem != null) {
            throw new KafkaException(problem);
        }
    }

    /** Null if there was no record to send, and so no transaction. */
    @Nullable
    String firstTopic() {
        return firstTopic;
    }

    List<Refusal.Failed> refused() {
        return refused;
    }

    /** In the order in which they failed, so that the one at fault is among the first. */
    List<Suspect> suspects() {
        return List.copyOf(suspects);
    }

    private void send(byte[] entry) {
        int index = entriesSeen++;
        StagedRecord staged = StagedRecord.read(entry);
        ProducerRecord<byte[], byte[]> record = staged.record();
        String unfit = refusedByBroker.isEmpty() ? null : refusedByBroker.get(index);
        unfit = unfit != null ? unfit : destinations.problemWith(record);
        if (unfit != null) {
            refused.addAll(staged.refusals(unfit));
            return;
        }
        if (firstTopic == null) {
            firstTopic = record.topic();
            beforeBeginning.accept(firstTopic);
            producer.beginTransaction();
        }
        Future<RecordMetadata> unused = producer.send(record, (metadata, problem) -> {
            if (problem != null) {
                firstProblem.compareAndSet(null, problem);
                suspects.add(new Suspect(index, record));
            }
        });
    }
}
