package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.PlanBuilder;
import dev.braid.internal.runtime.harness.Terms;
import dev.braid.internal.runtime.job.MemorySource.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a job does with records that it cannot use, and what it says about them. */
class BadRecordsTest {
    private final MemoryJob job = new MemoryJob();
    private final PlanBuilder plan = new PlanBuilder();

    private int scan(long wait, boolean rejectLate) {
        return plan.scan("in", false, PlanBuilder.eventTime(wait, rejectLate));
    }

    private int ordered(int step) {
        return plan.step(new Operation.Union(true), step);
    }

    @Test
    void brokenLinesAndUnreadableTimesAreSetAsideWithTheirTextAndPosition() {
        job.source(
                "in",
                Line.broken("{"),
                Line.of("r2", 7L, 1L),
                Line.of("r3", "soon", 1L),
                Line.of("r4", null, 1L),
                Line.of("r5", "9999-01-01T00:00:00Z", 1L),
                Line.of("r6", 5L, 1L),
                Line.broken("}"));
        plan.write("out", ordered(scan(Times.END, false)));

        Tally tally = job.run(plan);

        assertThat(job.sink("out").column(Fact.ID)).containsExactly("r6", "r2");
        assertThat(job.rejects.column(0)).containsOnly("malformed");
        assertThat(job.rejects.column(2)).containsExactly("in:1", "in:3", "in:4", "in:5", "in:7");
        assertThat(job.rejects.column(3)).containsExactly("{", "raw r3", "raw r4", "raw r5", "}");
        assertThat(job.rejects.lines().get(1)).contains("'time'", "soon");
        Account account = tally.sources().get("in");
        assertThat(List.of(account.in(), account.of(Outcome.MALFORMED))).containsExactly(7L, 5L);
        assertThat(account.example(Outcome.MALFORMED)).isEqualTo(new Account.Example("in:1", "it is broken"));
        assertThat(tally.sinks()).isEqualTo(Map.of("out", 2L));
        assertThat(tally.hasFaults()).isTrue();
    }

    @Test
    void aDeclaredTypeConvertsWhatItCanAndRefusesTheRest() {
        job.source(
                "in",
                Line.of("r1", 1L, "12"),
                Line.of("r2", 2L, 1.5),
                Line.of("r3", 3L, null),
                Line.of("r4", 4L, "x"),
                Line.of("r5", 5L, -3.0));
        List<Scan.Field> fields = List.of(
                new Scan.Field("value", DataType.BIGINT, List.of(0)),
                new Scan.Field("time", DataType.STRING, List.of(1)));
        plan.write("out", plan.scan("in", false, fields, null));

        job.run(plan);

        assertThat(job.sink("out").column(0)).containsExactly(12L, null, -3L);
        assertThat(job.sink("out").column(1)).containsExactly("1", "3", "5");
        assertThat(job.rejects.column(2)).containsExactly("in:2", "in:4");
        assertThat(job.rejects.lines()).allMatch(line -> line.contains("'value' is declared BIGINT"));
    }

    @Test
    void lateMeansLessThanTheGreatestTimeMinusTheWait() {
        job.source(
                "in", Line.of("r1", 20L, 1L), Line.of("r2", 15L, 1L), Line.of("r3", 14L, 1L), Line.of("r4", 11L, 1L));
        plan.write("out", ordered(scan(5, false)));

        Tally tally = job.run(plan);

        assertThat(job.sink("out").column(Fact.ID)).containsExactly("r2", "r1");
        assertThat(job.rejects.column(2)).containsExactly("in:3", "in:4");
        assertThat(tally.warnings()).singleElement().asString().contains("2 records were late", "WATERMARK=\"9ns\"");
    }

    @Test
    void lateRecordsThatNothingSetsAsideNeedNoWarning() {
        job.source("in", Line.of("r1", 20L, 1L), Line.of("r2", 1L, 1L));
        plan.write("out", scan(5, false));

        Tally tally = job.run(plan);

        assertThat(job.sink("out").column(Fact.ID)).containsExactly("r1", "r2");
        assertThat(tally.warnings()).isEmpty();
        assertThat(tally.hasFaults()).isFalse();
    }

    @Test
    void aSourceThatRejectsLateRecordsDoesSoBeforeAnyStep() {
        job.source("in", Line.of("r1", 20L, 1L), Line.of("r2", 1L, 1L));
        plan.write("out", scan(5, true));

        Tally tally = job.run(plan);

        assertThat(job.sink("out").column(Fact.ID)).containsExactly("r1");
        assertThat(job.rejects.lines()).singleElement().asString().startsWith("late|in|in:2|{id=r2");
        assertThat(tally.sources().get("in").of(Outcome.LATE)).isEqualTo(1);
        assertThat(tally.warnings()).singleElement().asString().contains("1 record was late");
    }

    @ParameterizedTest
    @CsvSource({"100, false", "101, true"})
    void aRecordThatMakesOverAHundredOthersLateIsNamed(int others, boolean named) {
        List<Line> lines = new ArrayList<>(List.of(Line.of("first", 0L, 1L), Line.of("fast", 9000L, 1L)));
        LongStream.range(0, others).forEach(time -> lines.add(Line.of("slow", time, 1L)));
        job.source("in", lines);
        plan.write("out", ordered(scan(5, false)));

        assertThat(job.run(plan).warnings().get(0).contains("The record at in:2"))
                .isEqualTo(named);
    }

    @Test
    void epochSecondsReadAsMillisecondsGetAWarning() {
        job.source("in", Line.of("r1", 1_700_000_000L, 1L));
        plan.write("out", plan.scan("in", false, new Scan.EventTime(Fact.TIME, TimeFormat.STANDARD, Times.END, false)));

        assertThat(job.run(plan).warnings()).singleElement().asString().contains("TIMESTAMP_UNIT=\"s\"");
    }

    @Test
    void aFieldThatNoRecordHadGetsAWarningWithTheNearestName() {
        List<Line> lines = new ArrayList<>(Collections.nCopies(30, Line.of("r", 1L, null)));
        lines.add(17, new Line(Map.of("rare", 1L), ""));
        job.source("in", lines);
        List<Scan.Field> fields = new ArrayList<>(PlanBuilder.fields(List.of("value", "rare", "vaule")));
        fields.add(new Scan.Field("perhapsAnothers", null, List.of()));
        plan.write("out", plan.scan("in", false, fields, null));

        assertThat(job.run(plan).warnings()).singleElement().asString().contains("'vaule'", "'value'");
    }

    @Test
    void rejectsAreAStreamThatEndsWithTheStepsThatItWatches() {
        job.source("in", Line.of("r1", 20L, 1L), Line.broken("{"), Line.of("r3", 1L, 1L), Line.of("r4", 21L, 0L));
        int source = scan(5, false);
        int ordered = ordered(source);
        plan.write("out", plan.step(new Operation.Project(List.of(Terms.SIX_BY_VALUE)), ordered));
        int rejects = plan.step(new Operation.Rejects(
                List.of(new Operation.Rejects.Watched(source, 0), new Operation.Rejects.Watched(ordered, 0))));
        plan.write("bad", plan.step(new Operation.Sort(null, List.of(), Long.MAX_VALUE), rejects));

        job.run(plan);

        assertThat(job.sink("bad").column(0)).containsExactly("malformed", "late");
        assertThat(job.sink("bad").column(3)).containsExactly("{", "r3");
        assertThat(job.rejects.column(0)).containsExactlyInAnyOrder("malformed", "late", "failed");
    }
}
