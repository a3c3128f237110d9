package dev.braid.internal.sql;

import static dev.braid.internal.sql.Refusal.refusal;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimeErrorTest {
    @ParameterizedTest
    @MethodSource({"stepsThatNeedTime", "stepsThatCannotRunOnLiveStreams"})
    void errorSaysWhereWhatAndHowToFixIt(Refusal refusal) {
        refusal.check();
    }

    static List<Refusal> stepsThatNeedTime() {
        return List.of(
                refusal(
                        "SELECT * FROM a JOIN plain WITHIN 1s",
                        "1:17 NEEDS_EVENT_TIME",
                        "A join with WITHIN needs an event time, and 'plain' has none. Name its time field with "
                                + "TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM a JOIN plain ON plain.t BETWEEN a.ts AND a.ts + 5s",
                        "1:17 NEEDS_EVENT_TIME",
                        "A join with a time bound needs an event time, and 'plain' has none. Name its time field "
                                + "with TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM plain GROUP BY TumblingWindow(ss, 1)",
                        "1:30 NEEDS_EVENT_TIME",
                        "A window needs an event time, and 'plain' has none. Name its time field with "
                                + "TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM a UNION ALL SELECT * FROM plain ORDER BY ts",
                        "1:56 NEEDS_EVENT_TIME",
                        "A merge in time order needs an event time, and 'plain' has none. Name its time field "
                                + "with TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM RECONCILE(a KEY (k), plain KEY (k) WITHIN 1s)",
                        "1:57 NEEDS_EVENT_TIME",
                        "RECONCILE with WITHIN needs an event time, and 'plain' has none. Name its time field "
                                + "with TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM (SELECT k, count(*) FROM a GROUP BY k) x JOIN b WITHIN 1s",
                        "1:56 NEEDS_EVENT_TIME",
                        "A join with WITHIN needs an event time, and 'x' has none: some of its rows stand for a "
                                + "whole input or table, and not for a moment. Give the step that makes them a window or "
                                + "WITHIN, over streams with a TIMESTAMP."),
                refusal(
                        "SELECT * FROM a JOIN iso ON a.ts - iso.ts BETWEEN 0 AND 10",
                        "1:29 INVALID_ARGUMENT",
                        "The number 10 has no unit here, because the times are text or differ in their units. "
                                + "Write a duration, such as 10s or 10ms."),
                refusal(
                        "SELECT * FROM a JOIN seconds s ON abs(a.ts - s.ts) < 10",
                        "1:35 INVALID_ARGUMENT",
                        "The number 10 has no unit here, because the times are text or differ in their units. "
                                + "Write a duration, such as 10s or 10ms."),
                refusal(
                        "SELECT * FROM a ASOF JOIN b ON a.k = b.k",
                        "1:17 INVALID_QUERY",
                        "An ASOF join needs an inequality between the event times of its two sides. Add one to "
                                + "ON, as in a.ts >= b.ts, on the fields that TIMESTAMP names."),
                refusal(
                        "SELECT * FROM a ASOF JOIN plain ON a.ts >= lower(plain.t)",
                        "1:17 NEEDS_EVENT_TIME",
                        "An ASOF join needs an event time, and 'plain' has none. Name its time field with "
                                + "TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT * FROM a ASOF FULL JOIN b ON a.ts >= b.ts",
                        "1:17 INVALID_QUERY",
                        "ASOF joins are INNER or LEFT. To keep the right's records, swap the two inputs."),
                refusal(
                        "SELECT * FROM a NEAREST JOIN b",
                        "1:17 NEEDS_BOUND",
                        "A NEAREST join needs to know how far to look. Add WITHIN, as in WITHIN 10ms."),
                refusal(
                        "SELECT * FROM a JOIN b USING (k) ONE TO ONE",
                        "1:17 NEEDS_BOUND",
                        "ONE TO ONE needs a time bound. Add WITHIN before it, as in WITHIN 5s ONE TO ONE."),
                refusal(
                        "SELECT * FROM plain p JOIN plain q ON q.t BETWEEN p.t AND p.t + 5s",
                        "1:23 NEEDS_EVENT_TIME",
                        "A join with a time bound needs an event time, and 'p' has none. Name its time field with"
                                + " TIMESTAMP=\"field\" in the source's WITH list."),
                refusal(
                        "SELECT event_time() FROM plain",
                        "1:8 NEEDS_EVENT_TIME",
                        "event_time() needs an event time, and the rows here have none. Name the stream's time "
                                + "field with TIMESTAMP=\"field\"."));
    }

    static List<Refusal> stepsThatCannotRunOnLiveStreams() {
        return List.of(
                refusal(
                        "SELECT count(*) FROM live",
                        "1:8 NEEDS_BOUND",
                        "An aggregate without a window would wait for the end of a live stream. Add a window, "
                                + "such as GROUP BY TumblingWindow(ss, 10)."),
                refusal(
                        "SELECT k FROM '-' GROUP BY k",
                        "1:28 NEEDS_BOUND",
                        "GROUP BY without a window would wait for the end of a live stream. Add a window, such as"
                                + " GROUP BY TumblingWindow(ss, 10). Standard input counts as live: if it ends, add "
                                + "FINITE=\"true\" to its WITH list."),
                refusal(
                        "SELECT * FROM live ORDER BY v",
                        "1:29 NEEDS_BOUND",
                        "ORDER BY would wait for the end of a live stream. Order by the event-time field alone, "
                                + "or within a window such as GROUP BY TumblingWindow(ss, 10)."),
                refusal(
                        "SELECT * FROM live UNION ALL SELECT * FROM a LIMIT 1",
                        "1:52 NEEDS_BOUND",
                        "Which rows LIMIT keeps would depend on how the live inputs interleave. Add ORDER BY the "
                                + "event-time field, or a window."),
                refusal(
                        "SELECT * FROM DEDUPLICATE(live KEY (k))",
                        "1:15 NEEDS_BOUND",
                        "DEDUPLICATE would remember every key of a live stream for ever. Add WITHIN, as in WITHIN"
                                + " 2h."),
                refusal(
                        "SELECT * FROM RECONCILE(live KEY (k), a KEY (k))",
                        "1:15 NEEDS_BOUND",
                        "RECONCILE would wait for the end of a live stream. Add WITHIN, as in WITHIN 5m."),
                refusal(
                        "SELECT * FROM live ASOF JOIN a ON live.ts <= a.ts",
                        "1:20 NEEDS_BOUND",
                        "On live streams, an ASOF join that looks forward could wait for ever. Add WITHIN, as in "
                                + "WITHIN 5m."),
                refusal(
                        "SELECT * FROM live ASOF JOIN a ON live.ts >= a.ts AND a.v > 1",
                        "1:20 NEEDS_BOUND",
                        "On live streams, an ASOF join that has further conditions must keep every record for "
                                + "ever. Add WITHIN, as in WITHIN 5m."),
                refusal(
                        "SELECT * FROM live JOIN a USING (k) JOIN b WITHIN 1s",
                        "1:37 NEEDS_BOUND",
                        "A join with WITHIN cannot follow a join of live streams that has no time bound. Give "
                                + "that join WITHIN, or bound its times both ways in ON."),
                refusal(
                        "CREATE TABLE t AS SELECT * FROM live; SELECT * FROM t",
                        "1:14 NEEDS_BOUND",
                        "The table 't' would keep every row of a live query. Give it a key, as in CREATE TABLE t KEY (id) AS "
                                + "..., to keep the newest row of each."));
    }
}
