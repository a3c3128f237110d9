package dev.braid.internal.flink.sink;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.tally.Conclusion;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.Tallies;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.runtime.sink.SinkNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What is left to do when every sink has closed: to count their {@link LastWords}, and then to write the reports. */
public record Closing(Briefing.Packed job) implements Conclusion {
    @Override
    public Report conclude(Report sum, ClassLoader classes) throws InterruptedException {
        try (Task task = job.open(classes)) {
            Report all = withLastWords(sum, task);
            List<Integer> reports = new ArrayList<>();
            for (int step : LastWords.speakersIn(task)) {
                if (Sinks.isReport(task, step)) {
                    reports.add(step);
                }
            }
            if (!reports.isEmpty()) {
                task.plan.warnings().forEach(task.connectors.environment()::warn);
                for (int step : reports) {
                    writeReport(task, step, () -> Tallies.of(task.stages, all, task.connectors, true));
                }
                all.addRemarks(task.connectors.warnings(), task.connectors.notices());
            }
            return all;
        }
    }

    /** The sum is that of the job's last checkpoint. */
    public static Report withLastWords(Report sum, Task task) {
        Report all = new Report("");
        all.add(sum);
        LastWords.allIn(task).forEach(words -> all.add(words.changes()));
        return all;
    }

    /** Its writer has kept the rows in its folder, from where a writer that is restored writes the file anew. */
    private static void writeReport(Task task, int step, Supplier<Tally> tally) throws InterruptedException {
        Path ofSink = task.folderOf(step).orElseThrow();
        for (LastWords words : SinkFolder.lastWordsIn(ofSink)) {
            try (SinkFolder folder = new SinkFolder(ofSink, words.saved().writerId());
                    RunningSink sink = new RunningSink(task, step, countedAlready -> {})) {
                SinkNode node = sink.node();
                node.recover(new SinkRecovery(RunningSink.writeOf(task, step), words.saved(), folder.path(), true));
                sink.start();
                node.finishReport(tally);
            }
        }
    }
}
