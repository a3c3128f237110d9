package dev.braid.internal.flink.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.runtime.shape.PlanShape;
import dev.braid.internal.runtime.shape.Shape;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Says what gives a step's state its meaning, so that a savepoint is never read by a step that it does not fit. */
public final class Fingerprint {
    private final String name;
    private final String text;

    public Fingerprint(Task task, int step) {
        Shape shape = new PlanShape(task.plan, task.code).of(step);
        // Held rows' stamps have the indexes of their sources.
        BitSet sources = task.plan.upstreamOf(List.of(new Input(step, "", null)));
        sources.stream()
                .filter(index -> !(task.stages.step(index).operation() instanceof Scan))
                .boxed()
                .toList()
                .forEach(sources::clear);
        this.name = task.stages.step(step).name();
        this.text = String.join(
                "\n",
                shape.kind(),
                shape.aspects().toString(),
                shape.layouts().toString(),
                sources.toString(),
                String.valueOf(task.stages.spreadOf(step).isOnOneTask()));
    }

    /** Of all the steps. It is a digest, since it is kept in the clear. */
    public static String ofJob(Task task) {
        PlanShape shapes = new PlanShape(task.plan, task.code);
        String all = IntStream.range(0, task.plan.steps().size())
                .mapToObj(shapes::of)
                .map(shape -> shape.kind() + shape.aspects() + shape.layouts())
                .collect(joining("\n"));
        return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
    }

    public void save(StateWriter out) {
        out.writeText(text);
    }

    public void check(StateReader in) {
        if (!in.readText().equals(text)) {
            throw new SuppressRestartsException(new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "The step '" + name + "' has changed, or holds other columns, since its state was saved.",
                    "Undo the change, or start afresh, in a new state folder and with no savepoint."));
        }
    }
}
