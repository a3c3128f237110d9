package dev.braid.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The calls that a random topology makes, on streams of one API. */
interface Dsl<S> {
    record Message(String topic, String key, String value, long millis) {}

    S stream(String topic);

    S filter(S stream, BiPredicate<String, String> test);

    S mapValues(S stream, UnaryOperator<String> mapper);

    S flatMapValues(S stream, Function<String, List<String>> mapper);

    /** Three branches: a named one, one through a function, and one that is written to the name and "rest". */
    Map<String, S> split(S stream, String name, List<BiPredicate<String, String>> tests, boolean withDefault);

    S merge(S one, S other);

    S join(S left, S right, Duration before, Duration after);

    /** Counts in hopping windows, with each window in the key. */
    S countInWindows(S stream, Duration size, Duration advance);

    /** Joins the values of each session, with the session in the key. */
    S joinInSessions(S stream, Duration gap);

    void to(S stream, String topic);

    /** What each output has been given once all the messages have been piped. */
    List<List<Message>> run(List<Message> messages, List<String> outputs);
}
