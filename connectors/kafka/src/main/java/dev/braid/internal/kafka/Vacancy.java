package dev.braid.internal.kafka;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.GroupState;
import org.jspecify.annotations.Nullable;

/** Refuses to start where another consumer has got to, since a join's earlier records would be with that one. */
final class Vacancy {
    /** Long enough for the brokers to find that a copy which crashed is gone. */
    private static final Duration PATIENCE = GroupMember.SESSION.plusSeconds(2);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    private final SourceSettings source;
    private final String group;
    private final @Nullable String jobId;

    /** The id is null unless the job keeps state. */
    Vacancy(SourceSettings source, String group, @Nullable String jobId) {
        this.source = source;
        this.group = group;
        this.jobId = jobId;
    }

    void require(Cluster cluster) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Optional<MemberDescription> reader;
        do {
            Optional<ConsumerGroupDescription> now = cluster.describeGroup(group);
            reader = now.flatMap(this::readerIn);
            if (reader.isEmpty() && now.filter(this::isDealing).isEmpty()) {
                return;
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        } while (deadline - System.nanoTime() > 0);
        if (reader.isPresent()) {
            throw takenBy(reader.get());
        }
    }

    /** A copy that has just started has no partitions until they are dealt out, which takes a new group three seconds. */
    private boolean isDealing(ConsumerGroupDescription description) {
        GroupState state = description.groupState();
        return (state == GroupState.PREPARING_REBALANCE || state == GroupState.COMPLETING_REBALANCE)
                && description.members().stream().anyMatch(this::isOfAnotherJob);
    }

    private Optional<MemberDescription> readerIn(ConsumerGroupDescription description) {
        return description.members().stream()
                .filter(this::isOfAnotherJob)
                .filter(member -> member.assignment().topicPartitions().stream()
                        .anyMatch(partition -> partition.topic().equals(source.topic())))
                .findFirst();
    }

    /** A job has its state folder to itself, so a member with its id is dead. */
    private boolean isOfAnotherJob(MemberDescription member) {
        return jobId == null || !member.groupInstanceId().orElse("").startsWith(ClientSettings.idPrefixOf(jobId));
    }

    private BraidException takenBy(MemberDescription reader) {
        return new BraidException(
                ErrorCode.INPUT_UNREADABLE,
                "The topic '" + source.topic() + "' is already being read in " + Cluster.groupNamed(group) + ", by "
                        + reader.clientId() + " at " + reader.host().replace("/", "")
                        + ". Copies of a job cannot share a topic.",
                "Stop the other; if it has stopped, wait until its session ends, which usually takes 45 s. Or give '"
                        + source.client().endpointName()
                        + "' another GROUPID (application.id), which starts without these offsets.");
    }
}
