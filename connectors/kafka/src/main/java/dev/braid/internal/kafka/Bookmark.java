package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a source stands in its topic. The arrays are as in {@link Progress}.
 *
 * @param topicId tells the topic from another that has had its name
 * @param firstEnds where the partitions ended when the job first started, which is where a finite source stops and where a
 *     table counts as loaded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Bookmark(String topic, String topicId, boolean stopsAtEnd, int onlyPartition, long[] taken, long[] firstEnds) {
    private static final int FORMAT = 1;
    private static final int ALL_PARTITIONS = -1;

    static Bookmark of(SourceSettings source, String topicId, Progress progress) {
        return new Bookmark(
                source.topic(),
                topicId,
                source.stopsAtEnd(),
                requireNonNullElse(source.onlyPartition(), ALL_PARTITIONS),
                progress.taken(),
                progress.firstEnds());
    }

    static Bookmark read(byte[] bytes, SourceSettings source) {
        StateReader in = new StateReader(bytes);
        in.requireFormat(FORMAT, "The position of '" + source.client().endpointName() + "'");
        return new Bookmark(in.readText(), in.readText(), in.readBoolean(), in.readInt(), offsets(in), offsets(in));
    }

    boolean isAtEnd() {
        return stopsAtEnd && Arrays.equals(taken, firstEnds);
    }

    byte[] toBytes() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeText(topic);
            out.writeText(topicId);
            out.writeBoolean(stopsAtEnd);
            out.writeLong(onlyPartition);
            for (long[] offsets : List.of(taken, firstEnds)) {
                out.writeLong(offsets.length);
                Arrays.stream(offsets).forEach(out::writeLong);
            }
        });
    }

    /** What is left to read, each extent with its partition's present end unless the source is finite. */
    List<Extent> resume(SourceSettings source, Cluster cluster, Environment environment) {
        if (!topic.equals(source.topic())) {
            throw mismatch(source, "it was reading the topic '" + topic + "', and not '" + source.topic() + "'");
        }
        if (stopsAtEnd != source.stopsAtEnd()
                || onlyPartition != requireNonNullElse(source.onlyPartition(), ALL_PARTITIONS)) {
            throw mismatch(
                    source, "its " + (stopsAtEnd != source.stopsAtEnd() ? "STOP" : "PARTITION") + " has changed");
        }
        if (!topicId.equals(cluster.idOf(topic))) {
            throw mismatch(source, "the topic '" + topic + "' has been made anew, or is in another cluster");
        }
        List<TopicPartition> partitions = Extent.partitions(source, cluster).stream()
                .filter(partition -> !stopsAtEnd || partition.partition() < firstEnds.length)
                .toList();
        Map<TopicPartition, Long> firsts = cluster.offsets(partitions, OffsetSpec.earliest());
        Map<TopicPartition, Long> ends = cluster.offsets(partitions, OffsetSpec.latest());
        List<Extent> extents = new ArrayList<>();
        for (TopicPartition partition : partitions) {
            int number = partition.partition();
            long first = requireNonNull(firsts.get(partition));
            long present = requireNonNull(ends.get(partition));
            long start = number < taken.length ? taken[number] : 0;
            long end = stopsAtEnd ? firstEnds[number] : present;
            String name = Offsets.partitionName(topic, number);
            if (start < Math.min(first, end)) {
                // As while it runs. To refuse would cost all that the job holds, and bring none of them back.
                environment.warn(Extent.moved(partition, start, Math.min(first, end)));
                start = Math.min(first, end);
            }
            if (present < Math.max(start, end)) {
                throw mismatch(source, name + " no longer reaches offset " + Math.max(start, end));
            }
            extents.add(new Extent(partition, start, end));
        }
        return extents;
    }

    private static long[] offsets(StateReader in) {
        long[] offsets = new long[in.readCount()];
        Arrays.setAll(offsets, partition -> in.readLong());
        return offsets;
    }

    private static BraidException mismatch(SourceSettings source, String why) {
        return new BraidException(
                ErrorCode.STATE_MISMATCH,
                "'" + source.client().endpointName() + "' cannot go on from where it was: " + why + ".",
                "");
    }
}
