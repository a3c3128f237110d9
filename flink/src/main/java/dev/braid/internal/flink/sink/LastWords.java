package dev.braid.internal.flink.sink;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Task;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * What a writer learns after its last checkpoint, such as which of its last rows a table refused. By then Flink takes
 * nothing more from it, so it leaves this in its folder, for the tally and the rejects' sink: they close only after it has.
 * No checkpoint has it, since a writer that is restored learns it again.
 *
 * @param saved the writer's state in that checkpoint
 * @param changes to be added to the writer's last report
 */
record LastWords(SavedSink saved, Report changes, List<Row> rejectLines) {
    private static final int FORMAT = 1;

    /** The sinks that can leave any. */
    static List<Integer> speakersIn(Task task) {
        if (!task.job.checkpoints() || task.job.folder() == null) {
            return List.of();
        }
        return task.stages.routes().stream()
                .map(Route::to)
                .distinct()
                .filter(step -> task.stages.isSink(step) && !Sinks.isAtClient(task, step))
                .toList();
    }

    static List<LastWords> allIn(Task task) {
        return speakersIn(task).stream()
                .flatMap(step -> SinkFolder.lastWordsIn(task.folderOf(step).orElseThrow()).stream())
                .toList();
    }

    /** Gives all of their lines to the sink of the rejects. */
    static void addRejectsTo(RunningSink rejects, Task task) {
        for (LastWords words : allIn(task)) {
            words.rejectLines.forEach(line -> rejects.node().accept(0, line));
        }
    }

    static LastWords read(byte[] bytes) {
        StateReader in = new StateReader(bytes);
        in.requireFormat(FORMAT, "What a sink left at its end");
        LastWords words = new LastWords(SavedSink.read(in.readBytes()), Report.read(in.readBytes()), new ArrayList<>());
        while (!in.isAtEnd()) {
            words.rejectLines.add(in.readRow());
        }
        return words;
    }

    byte[] toBytes() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeBytes(saved.toBytes());
            out.writeBytes(changes.toBytes());
            rejectLines.forEach(out::writeRow);
        });
    }
}
