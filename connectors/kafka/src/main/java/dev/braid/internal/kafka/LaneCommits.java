package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells a group how far one partition that is read apart has come, for lag tools and for a later job that has no state. It
 * commits from outside, since its fellow lanes are on other machines, and the job itself goes by its checkpoints.
 */
final class LaneCommits {
    private final SourceSettings source;
    private final String group;
    private final TopicPartition partition;
    private final Environment environment;
    private final AtomicBoolean isCommitting = new AtomicBoolean();
    private volatile long committed = Progress.UNREAD;

    LaneCommits(SourceSettings source, Environment environment) {
        this.source = source;
        this.group = requireNonNull(source.group());
        this.partition = new TopicPartition(source.topic(), requireNonNull(source.onlyPartition()));
        this.environment = environment;
    }

    /** It waits only at the lane's end. Before that, a later checkpoint makes up for a commit that was left out. */
    void commit(Bookmark saved) {
        long offset = saved.taken()[partition.partition()];
        if (offset == committed) {
            return;
        }
        if (saved.isAtEnd()) {
            send(offset);
        } else if (!isCommitting.getAndSet(true)) {
            Thread thread = new Thread(() -> send(offset), "braid-kafka-commit-" + partition);
            thread.setDaemon(true);
            thread.start();
        }
    }

    private synchronized void send(long offset) {
        try (Cluster cluster = new Cluster(source.client(), ErrorCode.INPUT_UNREADABLE)) {
            if (offset <= committed) {
                return;
            }
            if (cluster.commitFor(group, Map.of(partition, new OffsetAndMetadata(offset)))) {
                committed = offset;
            } else {
                warn("the group has members, or the brokers are out of reach.");
            }
        } catch (BraidException e) {
            warn(e.problem());
        } finally {
            isCommitting.set(false);
        }
    }

    private void warn(String why) {
        environment.warn("'" + source.client().endpointName() + "' could not commit its offsets to "
                + Cluster.groupNamed(group) + ": " + why);
    }
}
