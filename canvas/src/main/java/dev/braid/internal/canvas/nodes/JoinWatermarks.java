package dev.braid.internal.canvas.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Watermarks;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.util.Objects;
import java.util.OptionalLong;

/** A join's watermarks, which are set on its sources. */
final class JoinWatermarks {
    private JoinWatermarks() {}

    /** The sources are compiled before the join, so they take a claim only when all is compiled again. */
    static void claim(Draft draft, String side, Flow input, Watermarks watermarks) {
        Settings wanted = draft.settings().part("watermarks").part(side);
        String name = wanted.text("field");
        if (name.isEmpty() != wanted.text("seconds").isEmpty()) {
            draft.problem(
                    wanted.path(name.isEmpty() ? "field" : "seconds"),
                    name.isEmpty() ? "A threshold needs a time field." : "A time field needs a threshold.");
            return;
        }
        if (name.isEmpty()) {
            return;
        }
        OptionalLong wait = nanosOf(wanted.text("seconds"));
        Field field = input.field(name).orElse(null);
        if (wait.isEmpty()) {
            draft.problem(wanted.path("seconds"), "Give a number of seconds, 0 or more.");
        } else if (input.batch()) {
            draft.problem(
                    wanted.path("field"),
                    "A batch is loaded whole, so none of it is late. Remove this, or play " + input.name()
                            + " as a stream.");
        } else if (field == null) {
            draft.problem(
                    wanted.path("field"),
                    input.name() + " has not shown a field '" + name
                            + "'. Test its source's connection, to learn its fields.");
        } else if (field.origins().isEmpty()) {
            draft.problem(
                    wanted.path("field"),
                    name + " is computed, and lateness is decided at the source. Choose a"
                            + " field that comes from there unchanged.");
        } else {
            claimAll(draft, wanted, field, wait.getAsLong(), watermarks);
            checkTaken(draft, wanted, input, wait.getAsLong());
        }
    }

    private static void claimAll(Draft draft, Settings wanted, Field field, long waitNanos, Watermarks watermarks) {
        for (Field.Origin origin : field.origins()) {
            String own = origin.column().name();
            Watermarks.Claim standing =
                    watermarks.claim(origin.source(), new Watermarks.Claim(own, waitNanos, draft.node.name()));
            if (!standing.field().equals(own) || standing.waitNanos() != waitNanos) {
                draft.problem(
                        wanted.path(standing.field().equals(own) ? "seconds" : "field"),
                        "'" + standing.join() + "' already gives this source the time field " + standing.field()
                                + " and a threshold of " + Durations.format(standing.waitNanos())
                                + ". A source has one of each, so make them the same.");
                return;
            }
        }
    }

    private static void checkTaken(Draft draft, Settings wanted, Flow input, long waitNanos) {
        Flow.Time time = input.time();
        if (!draft.isReady()) {
            return;
        }
        if (time == null || !Spelling.fold(time.field()).equals(Spelling.fold(wanted.text("field")))) {
            draft.problem(
                    wanted.path("field"),
                    time == null
                            ? "The records of " + input.name() + " do not keep this field's time on their way here."
                            : "The time of " + input.name() + " is already its field " + time.field()
                                    + ". Choose that, or change its source.");
        } else if (!Objects.equals(time.waitNanos(), waitNanos)) {
            draft.problem(
                    wanted.path("seconds"),
                    "The source of " + input.name() + " has a watermark of its own, "
                            + Durations.format(requireNonNullElse(time.waitNanos(), 0L)) + ". Make them the same.");
        }
    }

    private static OptionalLong nanosOf(String seconds) {
        Number number = Values.numberOrNull(seconds);
        return number == null || !Numbers.isWorkable(number)
                ? OptionalLong.empty()
                : Durations.parse(Numbers.decimal(number).toPlainString() + "s");
    }
}
