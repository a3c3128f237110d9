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
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.braid.streams.Events.Event;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import dev.braid.streams.test.TopologyTestDriver;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JoinTest {
    private final StreamsBuilder builder = new StreamsBuilder();

    static List<Arguments> pairings() {
        return List.of(
                arguments(Pairing.within(seconds(2)), "a1+aX a1+aY a2+aY b1+null"),
                arguments(Pairing.between(seconds(1), seconds(9)), "a1+aY a1+aZ a2+aZ b1+null"),
                arguments(JoinWindows.ofTimeDifferenceWithNoGrace(seconds(2)).after(seconds(0)), "a1+aX a2+aY b1+null"),
                arguments(Pairing.oneToOne(seconds(9)), "a1+aX a2+aY b1+null"),
                arguments(Pairing.oneToOne(seconds(1), seconds(9)), "a1+aY a2+aZ b1+null"),
                arguments(Pairing.asOf(), "a1+aX a2+aY b1+null"),
                arguments(Pairing.asOf(seconds(1)), "a1+null a2+aY b1+null"),
                arguments(Pairing.next(seconds(3)), "a1+aY a2+null b1+null"),
                arguments(Pairing.nearest(seconds(5)), "a1+aY a2+aY b1+null"),
                arguments(Pairing.sameWindow(TimeWindows.ofSizeWithNoGrace(seconds(4))), "a1+aX a2+aY b1+null"),
                arguments(Pairing.anyTime(), "a1+aX a1+aY a1+aZ a2+aX a2+aY a2+aZ b1+null"),
                arguments(
                        Pairing.nearest(seconds(5))
                                .where((Event left, Event right) ->
                                        !right.name().equals("aY")),
                        "a1+aX a2+aX b1+null"));
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void eachPairingChoosesItsPartners(Pairing<Object, Object> pairing, String expected) {
        KStream<String, Event> left = builder.stream("left", finite("a1@3", "b1@4", "a2@5"));
        KStream<String, Event> right = builder.stream("right", finite("aX@1", "aY@4", "aZ@10"));

        assertThat(run(builder, left.leftJoin(right, Events::pair, pairing)))
                .containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @Test
    void aRecordIsUnmatchedOnlyOnceNoPartnerCanCome() {
        KStream<String, Event> orders = builder.stream("orders", live());
        orders.outerJoin(
                        builder.stream("payments", live()),
                        (key, order, payment) -> key + ":" + pair(order, payment),
                        JoinWindows.ofTimeDifferenceAndGrace(seconds(5), seconds(2)))
                .to("out", OUT);
        orders.rejects()
                .mapValues(reject ->
                        reject.reason() + " " + reject.value() + " at " + reject.position() + " by " + reject.step())
                .to("rejects", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            pipe(driver, "orders", "a1@10", "b1@11");
            pipe(driver, "payments", "aP@15");
            assertThat(read(driver, "out")).containsExactly("a:a1+aP");

            pipe(driver, "orders", "c1@30", "d1@28", "e1@27");
            pipe(driver, "payments", "xP@18");
            assertThat(read(driver, "out")).isEmpty();
            assertThat(read(driver, "rejects")).containsExactly("LATE e1 at orders:5 by join_1");
            assertThat(driver.tally().count("join_1", "orders", Outcome.UNMATCHED))
                    .isZero();

            pipe(driver, "payments", "yP@19");
            assertThat(read(driver, "out")).containsExactly("b:b1+null");

            driver.drain();
            assertThat(read(driver, "out")).containsExactly("x:null+xP", "y:null+yP", "d:d1+null", "c:c1+null");
        }
    }

    @Test
    void aQuietInputHoldsResultsBackForFiveSeconds() {
        builder.stream("orders", live())
                .leftJoin(
                        builder.stream("payments", live()),
                        Events::pair,
                        JoinWindows.ofTimeDifferenceWithNoGrace(seconds(1)))
                .to("out", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            pipe(driver, "orders", "a1@10", "b1@20");
            driver.advanceWallClockTime(Duration.ofMillis(4999));
            assertThat(read(driver, "out")).isEmpty();

            driver.advanceWallClockTime(Duration.ofMillis(1));
            assertThat(read(driver, "out")).containsExactly("a1+null");
        }
    }

    @Test
    void whatAnInnerJoinLeavesOutIsInTheRejects() {
        KStream<String, Event> left = builder.stream("left", finite("a1@1", "b1@2", "-1@3"));
        left.join(builder.stream("right", finite("aX@1", "-X@3")), Events::pair, Pairing.within(seconds(1)));

        assertThat(run(
                        builder,
                        left.rejects().mapValues((key, reject) -> key + " " + reject.value() + " " + reject.reason())))
                .containsExactlyInAnyOrder("b b1 UNMATCHED", "null -1 NO_KEY");
    }

    @Test
    void aRightJoinTakesALoneRecordsKeyFromTheRight() {
        KStream<String, String> joined = builder.stream("left", finite("a1@1"))
                .rightJoin(builder.stream("right", finite("bX@1")), Events::pair, Pairing.within(seconds(1)));

        assertThat(run(builder, joined.mapValues((key, value) -> key + ":" + value)))
                .containsExactly("b:null+bX");
    }

    @Test
    void numbersAndTheirSpellingsAreOneKey() {
        KStream<Object, String> left = builder.stream(
                "left",
                From.records(
                        List.of(KeyValue.<Object, String>pair(42, "int"), KeyValue.pair(List.of(1, "x"), "list"))));
        KStream<Object, String> right = builder.stream(
                "right",
                From.records(List.of(
                        KeyValue.<Object, String>pair("42", "text"),
                        KeyValue.pair(42.0, "double"),
                        KeyValue.pair("042", "padded"),
                        KeyValue.pair(Arrays.asList(1, "x"), "other list"))));

        assertThat(run(builder, left.join(right, Events::pair, Pairing.anyTime())))
                .containsExactlyInAnyOrder("int+text", "int+double", "list+other list");
    }

    @Test
    void aFiniteTableIsLoadedFirstAndANullValueTakesAKeyOut() {
        KStream<String, Event> events = builder.stream("events", finite("a1@1", "b1@2", "c1@3"));
        KTable<String, String> rooms = builder.table(
                "rooms",
                From.records(List.of(
                        KeyValue.pair("a", "old"),
                        KeyValue.pair("b", "gone"),
                        KeyValue.pair("a", "new"),
                        KeyValue.pair("b", null),
                        KeyValue.pair("z", "spare"))));

        assertThat(run(builder, events.outerJoin(rooms, Events::pair)))
                .containsExactly("a1+new", "b1+null", "c1+null", "null+spare");
    }

    @Test
    void aLiveTableIsMetAsItStands() {
        KTable<String, String> states = builder.table("states", live())
                .filterNot((key, state) -> state.name().endsWith("off"))
                .mapValues(Event::name);
        builder.stream("events", live())
                .leftJoin(states, (key, event) -> event.name().substring(1), Events::pair)
                .to("out", OUT);

        try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
            pipe(driver, "events", "xa@1");
            pipe(driver, "states", "a-on@2");
            pipe(driver, "events", "ya@3");
            pipe(driver, "states", "a-off@4");
            pipe(driver, "events", "za@5");

            assertThat(driver.createOutputTopic("out").readKeyValuesToList())
                    .containsExactly(
                            KeyValue.pair("x", "xa+null"),
                            KeyValue.pair("y", "ya+a-on"),
                            KeyValue.pair("z", "za+null"));
        }
    }

    @Test
    void aConditionThatThrowsStopsTheJobOrFailsTheRecordsThatMatchNothingElse() {
        KStream<String, Event> left = builder.stream("left", finite("a1@1", "b1@1"));
        left.join(
                builder.stream("right", finite("a0@1", "b1@1")),
                Events::pair,
                Pairing.anyTime()
                        .where((one, other) -> 1 / Integer.parseInt(other.name().substring(1)) > 0));

        assertThatThrownBy(new Job(builder.build())::run)
                .hasMessageContaining("join_1 failed on the record at left:1 + right:1");

        Tally tally = new Job(builder.build().settingFailuresAside()).run();
        assertThat(tally.count("join_1", "left", Outcome.FAILED)).isEqualTo(1);
        assertThat(tally.out("join_1")).isEqualTo(1);
    }

    @Test
    void aJoinByTimeNeedsEventTimes() {
        builder.stream("left", finite())
                .join(builder.stream("right", From.<String, String>records(List.of())), Events::pair, Pairing.asOf());

        assertThatThrownBy(() -> new Job(builder.build()))
                .hasMessageStartingWith("JoinTest.java:")
                .hasMessageContaining("NEEDS_EVENT_TIME: join_1 needs an event time, and 'right' has none.");
    }

    @Test
    void aLiveAsOfJoinWithAConditionNeedsABound() {
        builder.stream("left", live())
                .join(
                        builder.stream("right", live()),
                        Events::pair,
                        Pairing.asOf().where((left, right) -> left.second() > right.second()));

        assertThatThrownBy(() -> new TopologyTestDriver(builder.build()))
                .hasMessageContaining("NEEDS_BOUND: join_1 would keep records");
    }
}
