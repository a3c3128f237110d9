package dev.braid.streams;

import static dev.braid.streams.Events.OUT;
import static dev.braid.streams.Events.finite;
import static dev.braid.streams.Events.live;
import static dev.braid.streams.Events.pair;
import static dev.braid.streams.Events.pipe;
import static dev.braid.streams.Events.read;
import static dev.braid.streams.Events.run;
import static dev.braid.streams.Events.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.streams.Events.Event;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.test.TopologyTestDriver;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private final StreamsBuilder builder = new StreamsBuilder();

    @Test
    void aWindowGivesOneResultWhenItsGraceHasPassed() {
        names(builder.stream("in", live()).groupByKey().windowedBy(TimeWindows.ofSizeAndGrace(seconds(10), seconds(3))))
                .to("out", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            pipe(driver, "in", "a2@8", "b1@9", "a1@7", "-1@9", "a4@12", "a3@9");
            assertThat(read(driver, "out")).isEmpty();

            pipe(driver, "in", "a5@13", "a6@9");
            assertThat(read(driver, "out")).containsExactly("[a@0/10000] [a1, a2, a3]", "[b@0/10000] [b1]");
            assertThat(driver.tally().count("aggregate_1", Outcome.LATE)).isEqualTo(1);
            assertThat(driver.tally().count("aggregate_1.in", Outcome.FILTERED)).isEqualTo(1);
        }
    }

    @Test
    void hoppingWindowsStartAtMultiplesOfTheirAdvance() {
        TimeWindows windows = TimeWindows.ofSizeWithNoGrace(seconds(5)).advanceBy(seconds(3));

        assertThat(run(
                        builder,
                        names(builder.stream("in", finite("a1@4", "a2@7"))
                                .groupByKey()
                                .windowedBy(windows))))
                .containsExactly("[a@0/5000] [a1]", "[a@3000/8000] [a1, a2]", "[a@6000/11000] [a2]");
    }

    @Test
    void eachKeyHasSessionsOfItsOwn() {
        KStream<String, Event> events = builder.stream("in", finite("a1@1", "b1@2", "a2@4", "b2@6", "a3@8"));

        assertThat(run(
                        builder,
                        names(events.groupByKey().windowedBy(SessionWindows.ofInactivityGapWithNoGrace(seconds(3))))))
                .containsExactly(
                        "[b@2000/2000] [b1]", "[a@1000/4000] [a1, a2]", "[b@6000/6000] [b2]", "[a@8000/8000] [a3]");
    }

    @Test
    void aSlidingWindowEndsAtEachTimeOfItsKey() {
        KStream<String, Event> events = builder.stream("in", finite("a1@5", "b1@6", "a2@7", "a3@7", "a4@8"));

        assertThat(run(
                        builder,
                        names(events.groupByKey().windowedBy(SlidingWindows.ofTimeDifferenceWithNoGrace(seconds(2))))))
                .containsExactly(
                        "[a@3000/5000] [a1]",
                        "[b@4000/6000] [b1]",
                        "[a@5000/7000] [a1, a2, a3]",
                        "[a@6000/8000] [a2, a3, a4]");
    }

    @Test
    void withNoWindowAGroupIsAllOfAFiniteStream() {
        KGroupedStream<Integer, String> byLength = builder.stream("in", From.<String>values(List.of("bb", "a", "cc")))
                .groupBy((key, word) -> word.length());

        assertThat(run(builder, byLength.reduce(String::concat).toStream().join(byLength.count(), Events::pair)))
                .containsExactly("bbcc+2", "a+1");
    }

    @Test
    void aLiveStreamNeedsAWindow() {
        builder.stream("in", live()).groupByKey().count();

        assertThatThrownBy(() -> new TopologyTestDriver(builder.build()))
                .hasMessageEndingWith("Give it a window, with windowedBy.");
    }

    @Test
    void aRecordOnWhichTheAggregatorFailsIsInNoGroup() {
        List<Object> results = new ArrayList<>();
        KStream<String, Event> events = builder.stream("in", finite("a6@1", "a0@2", "b0@3", "a2@4"));
        events.groupByKey()
                .windowedBy(TimeWindows.ofSizeWithNoGrace(seconds(10)))
                .aggregate(
                        () -> 120,
                        (key, event, quotient) ->
                                quotient / Integer.parseInt(event.name().substring(1)))
                .toStream()
                .to("out", To.collection(results));
        events.rejects().mapValues(reject -> reject.value().name()).to("out", To.collection(results));

        new Job(builder.build().settingFailuresAside()).run();

        assertThat(results).containsExactly("a0", "b0", 10);
    }

    @Test
    void aRepeatIsLeftOutForAsLongAsItsIdentityIsRemembered() {
        KStream<String, Event> firsts = builder.stream("in", finite("a1@1", "b1@2", "a2@6", "a3@7"))
                .deduplicate((key, event) -> key, seconds(5));

        assertThat(run(builder, firsts.mapValues(Event::name))).containsExactly("a1", "b1", "a3");
    }

    @Test
    void reconcileGivesEachKeyAStatus() {
        KStream<String, Event> invoices =
                builder.stream("invoices", finite("a1@4", "a2@6", "b1@5", "c1@1", "d1@1", "-1@1"));
        KStream<String, Event> bank = builder.stream("bank", finite("a1@11", "bX@7", "d1@1", "d2@0", "e1@1"));
        Reconciliation<Event, Event> how = Reconciliation.of(Event.class, Event.class)
                .manyLeft()
                .compareSums("amount", Event::second, Event::second, BigDecimal.ONE)
                .compare("name", Event::name, Event::name);

        KStream<String, String> results = invoices.reconcile(bank, how)
                .mapValues((key, found) -> "%s %s %s %d %d %s"
                        .formatted(
                                key,
                                found.status(),
                                pair(found.left(), found.right()),
                                found.leftCount(),
                                found.rightCount(),
                                found.differences()));

        assertThat(run(builder, results))
                .containsExactlyInAnyOrder(
                        "a MATCHED a1+a1 2 1 []",
                        "b MISMATCH b1+bX 1 1 [amount, name]",
                        "c MISSING c1+null 1 0 []",
                        "d DUPLICATE d1+d1 1 2 []",
                        "e MISSING null+e1 0 1 []",
                        "null NO_KEY -1+null 1 0 []");
    }

    @Test
    void reconcileComparesAnyObjectByItsContents() {
        Reconciliation<Event, Event> how = Reconciliation.of(Event.class, Event.class)
                .compare("all", event -> event, event -> event)
                .keepLast();
        KStream<String, Reconciled<Event, Event>> results = builder.stream(
                        "left", finite("a1@1", "b1@1", "c0@1", "c1@1"))
                .reconcile(builder.stream("right", finite("a1@1", "b1@2", "c1@1")), how);

        assertThat(run(builder, results.mapValues((key, found) -> key + found.differences())))
                .containsExactly("a[]", "b[all]", "c[]");
    }

    @Test
    void aLiveReconcileClosesEachKeyInTime() {
        Reconciliation<Event, Event> how = Reconciliation.of(Event.class, Event.class)
                .compare("time", Event::time, Event::time, seconds(1))
                .within(seconds(5));
        builder.stream("left", live())
                .reconcile(builder.stream("right", live()), how)
                .mapValues(Reconciled::differences)
                .to("out", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            pipe(driver, "left", "a1@1", "z1@20");
            pipe(driver, "right", "aX@3");
            assertThat(read(driver, "out")).isEmpty();

            pipe(driver, "right", "zX@20");
            assertThat(read(driver, "out")).containsExactly(List.of("time"));
        }
    }

    private static KStream<?, String> names(Groups<String, Event, Windowed<String>> groups) {
        return groups.aggregate(ArrayList<String>::new, (key, event, names) -> {
                    names.add(event.name());
                    return names;
                })
                .toStream()
                .mapValues((window, names) -> window + " " + names);
    }
}
