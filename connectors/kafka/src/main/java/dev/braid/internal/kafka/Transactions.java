package dev.braid.internal.kafka;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.outbox.Target;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes each checkpoint's records in one transaction, with a mark: the epoch, as the offset of a consumer group that is
 * named like the transactional id. After any doubt it starts a new producer, which settles the old one's transaction, and
 * reads the mark.
 */
final class Transactions implements AutoCloseable {
    /** Brokers forget an offset after a week by default, and after a minute at the least. */
    private static final Duration MARK_RENEWAL = Duration.ofSeconds(30);

    private static final int FIRST_TIMEOUT_MILLIS = 60_000;
    /** The most that brokers allow by default. */
    private static final int LONGEST_TIMEOUT_MILLIS = 900_000;

    /** A cluster's first transaction waits for its internal topics to be made. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(30);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);
    private static final int MOST_INNOCENTS_TRIED = 100;
    private static final int MOST_UNEXPLAINED_FAILURES = 5;

    private final ClientSettings client;
    private final String id;
    private final Destinations destinations;
    private final Map<String, Object> config;
    private final ConsumerGroupMetadata group;
    private int timeoutMillis;
    private OptionalLong mark = OptionalLong.empty();
    private long markedAt = System.nanoTime() - MARK_RENEWAL.toNanos();

    // Guarded by this.
    private @Nullable KafkaProducer<byte[], byte[]> current;
    private boolean closed;

    Transactions(ClientSettings client, String id, Destinations destinations, Map<String, Object> plainConfig) {
        this.client = client;
        this.id = id;
        this.destinations = destinations;
        this.config = new HashMap<>(plainConfig);
        this.timeoutMillis = client.given(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG)
                .filter(text -> text.matches("[0-9]{1,9}"))
                .map(Integer::parseInt)
                .orElse(FIRST_TIMEOUT_MILLIS);
        // Transactions need these, whatever REQUIREDACKS and MAXATTEMPTS say.
        config.putAll(Map.of("transactional.id", id, "enable.idempotence", true, "acks", "all"));
        config.keySet().removeAll(List.of("retries", "max.in.flight.requests.per.connection"));
        // A new transaction has to wait for the last one's markers, and would do so in steps of 100 ms.
        config.putIfAbsent("retry.backoff.ms", 10);
        this.group = groupNamed(id, client);
    }

    /** Whatever transaction is open has no part in it. */
    static OptionalLong readMark(ClientSettings client, String id) {
        try (Cluster cluster = new Cluster(client, ErrorCode.OUTPUT_UNWRITABLE)) {
            return cluster.committedBy(id).values().stream()
                    .filter(Objects::nonNull)
                    .mapToLong(OffsetAndMetadata::offset)
                    .max();
        }
    }

    OptionalLong fence() {
        long deadline = System.nanoTime() + FIRST_PATIENCE.toNanos();
        while (true) {
            try {
                KafkaProducer<byte[], byte[]> unused = producer();
                return mark;
            } catch (KafkaException e) {
                discardProducer();
                if (!Failures.mayPass(e) || deadline - System.nanoTime() < 0) {
                    throw unusable(e);
                }
            }
        }
    }

    void writeOnce(long epoch, Target.Entries entries, Target.Notes notes) {
        Map<Integer, String> refusedByBroker = new HashMap<>();
        List<Attempt.Suspect> suspects = List.of();
        int unexplained = 0;
        while (true) {
            long startedAt = System.nanoTime();
            Attempt attempt = null;
            try {
                // A new producer reads the mark, which shows whether the last attempt was committed after all.
                KafkaProducer<byte[], byte[]> unused = producer();
                if (mark.orElse(0) >= epoch) {
                    return;
                }
                if (!suspects.isEmpty() && findRefused(suspects, refusedByBroker)) {
                    unexplained = 0;
                }
                suspects = List.of();
                attempt = new Attempt(producer(), destinations, refusedByBroker, this::renewMark);
                attempt.send(entries);
                commit(attempt, epoch, notes);
                return;
            } catch (KafkaException e) {
                discardProducer();
                boolean timedOut = System.nanoTime() - startedAt >= TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
                if (timedOut) {
                    timeoutMillis = Math.max(timeoutMillis, Math.min(2 * timeoutMillis, LONGEST_TIMEOUT_MILLIS));
                } else if (Failures.hasCause(e, ProducerFencedException.class, InvalidProducerEpochException.class)) {
                    throw takenOver(e);
                } else if (Failures.isAboutAccess(e)
                        || (!Failures.mayPass(e) && ++unexplained > MOST_UNEXPLAINED_FAILURES)) {
                    throw unusable(e);
                } else if (!Failures.mayPass(e) && attempt != null) {
                    suspects = attempt.suspects();
                }
            } catch (BraidException e) {
                discardProducer();
                if (!(e.getCause() instanceof TimeoutException)) {
                    throw e;
                }
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        discardProducer();
    }

    private void commit(Attempt attempt, long epoch, Target.Notes notes) {
        String topic = attempt.firstTopic();
        if (topic == null) {
            notes.withoutCommit(attempt.refused());
            return;
        }
        addMark(topic, epoch);
        notes.beforeCommit(attempt.refused());
        producer().commitTransaction();
        mark = OptionalLong.of(epoch);
        markedAt = System.nanoTime();
    }

    /** So that a restart which finds no mark knows that it has expired, and does not take the attempt for undone. */
    private void renewMark(String topic) {
        if (System.nanoTime() - markedAt >= MARK_RENEWAL.toNanos()) {
            producer().beginTransaction();
            addMark(topic, mark.orElse(0));
            producer().commitTransaction();
            markedAt = System.nanoTime();
        }
    }

    private void addMark(String topic, long epoch) {
        producer().sendOffsetsToTransaction(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(epoch)), group);
    }

    /**
     * When a broker refuses one record, the producer fails the others with the same error. So each is sent alone, in a
     * transaction that is never committed. Returns whether any was refused.
     */
    private boolean findRefused(List<Attempt.Suspect> suspects, Map<Integer, String> refused) {
        int known = refused.size();
        int innocents = 0;
        producer().beginTransaction();
        for (Attempt.Suspect suspect : suspects) {
            Exception problem = Attempt.sendAlone(producer(), suspect.record());
            if (problem != null) {
                refused.put(suspect.index(), Failures.refusal(problem));
                innocents = 0;
                producer().abortTransaction();
                producer().beginTransaction();
            } else if (++innocents > MOST_INNOCENTS_TRIED && refused.size() > known) {
                break;
            }
        }
        producer().abortTransaction();
        return refused.size() > known;
    }

    private KafkaProducer<byte[], byte[]> producer() {
        KafkaProducer<byte[], byte[]> started;
        synchronized (this) {
            if (closed) {
                throw new BraidException(ErrorCode.OUTPUT_UNWRITABLE, "'" + client.endpointName() + "' is closed.", "");
            }
            if (current != null) {
                return current;
            }
            config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, timeoutMillis);
            started = destinations.newProducer(config);
            current = started;
        }
        started.initTransactions();
        mark = readMark(client, id);
        return started;
    }

    private synchronized void discardProducer() {
        if (current != null) {
            current.close(Duration.ZERO);
            current = null;
        }
    }

    private BraidException unusable(KafkaException cause) {
        return new BraidException(
                        ErrorCode.OUTPUT_UNWRITABLE,
                        "'" + client.endpointName() + "' cannot write in a transaction to Kafka at " + client.brokers()
                                + ": " + Failures.why(cause) + ".",
                        "It needs access to the transactional id and group '" + id + "', and as many brokers as"
                                + " transaction.state.log.replication.factor. GUARANTEE=\"at_least_once\" needs neither.")
                .causedBy(cause);
    }

    private BraidException takenOver(KafkaException cause) {
        return new BraidException(
                        ErrorCode.STATE_IN_USE,
                        "Another job has taken over '" + client.endpointName() + "' in Kafka at " + client.brokers()
                                + ", with a copy of this state folder.",
                        "Run only one of the two.")
                .causedBy(cause);
    }

    /** Only a consumer makes one, and it connects to nothing until it is polled. */
    private static ConsumerGroupMetadata groupNamed(String id, ClientSettings client) {
        Map<String, Object> config = client.over(Map.of("enable.auto.commit", false));
        config.put("group.id", id);
        try (KafkaConsumer<byte[], byte[]> consumer = client.create(
                () -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()))) {
            return consumer.groupMetadata();
        }
    }
}
