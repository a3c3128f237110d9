package dev.braid.internal.sql;

import static dev.braid.internal.sql.Refusal.refusal;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QueryErrorTest {
    @ParameterizedTest
    @MethodSource("wrongQueries")
    void errorSaysWhereWhatAndHowToFixIt(Refusal refusal) {
        refusal.check();
    }

    static List<Refusal> wrongQueries() {
        return List.of(
                refusal(
                        "SELECT count(*) AS n FROM a WHERE n > 1",
                        "1:8 INVALID_QUERY",
                        "The aggregate count(*) cannot be used in WHERE. Test it in HAVING."),
                refusal(
                        "SELECT sum(count(*)) FROM a",
                        "1:12 INVALID_QUERY",
                        "The aggregate count(*) cannot be used in another aggregate. Work it out in a subquery, "
                                + "and use its result here."),
                refusal(
                        "SELECT window_end() FROM a",
                        "1:8 INVALID_QUERY",
                        "window_end() needs a window, and the rows here have none. Use it after the joins of a "
                                + "query with a window, such as GROUP BY TumblingWindow(ss, 10)."),
                refusal(
                        "SELECT v FROM a ORDER BY 2",
                        "1:26 INVALID_QUERY",
                        "No column is known to be at position 2 of the select list. Count from 1, or write the "
                                + "column's name."),
                refusal(
                        "SELECT v FROM a ORDER BY \"Invoice No\"",
                        "1:26 INVALID_QUERY",
                        "\"Invoice No\" is a constant, so every record would have the same place. Quotes make a "
                                + "text. To name a column, use backticks: `Invoice No`."),
                refusal(
                        "SELECT v FROM a LIMIT 1.5",
                        "1:23 INVALID_ARGUMENT",
                        "1.5 cannot be a LIMIT. Write a whole number, 0 or more."),
                refusal(
                        "SELECT regexp_matches(v, '(') FROM a",
                        "1:8 INVALID_ARGUMENT",
                        "This would fail on every record: \"(\" is not a regular expression: Unclosed group. "
                                + "Correct the pattern."),
                refusal(
                        "SELECT DATE '2024-02-30' FROM a",
                        "1:8 INVALID_ARGUMENT",
                        "This would fail on every record: \"2024-02-30\" is not an epoch number or an ISO 8601 "
                                + "time. Write a value that can be a DATE."),
                refusal(
                        "SELECT v FROM a GROUP BY SlideingWindow(ss, 1)",
                        "1:26 UNKNOWN_FUNCTION",
                        "There is no window 'SlideingWindow'. Did you mean 'SlidingWindow'?"),
                refusal(
                        "SELECT v FROM a GROUP BY TumblingWindow(s, 1)",
                        "1:41 INVALID_ARGUMENT",
                        "s is not a window's unit. Use dd (days), hh (hours), mi (minutes), ss (seconds) or ms "
                                + "(milliseconds)."),
                refusal(
                        "SELECT v FROM a GROUP BY TumblingWindow(ss, 0)",
                        "1:45 INVALID_ARGUMENT",
                        "0 cannot be a window's size or hop. Write a whole number above 0, for at most 292 years."),
                refusal(
                        "SELECT v FROM a GROUP BY HoppingWindow(ms, 10001, 1)",
                        "1:26 LIMIT_EXCEEDED",
                        "Each record would fall in more windows than the hops limit of 10000. Raise it with "
                                + "--limit hops=N."),
                refusal(
                        "SELECT * FROM RECONCILE(a KEY (\"Invoice No\"), b KEY (k))",
                        "1:32 INVALID_QUERY",
                        "\"Invoice No\" is a constant, so every record would have the same key. Quotes make a text."
                                + " To name a column, use backticks: `Invoice No`."),
                refusal(
                        "SELECT * FROM RECONCILE(a KEY (k, n), b KEY (k))",
                        "1:46 INVALID_QUERY",
                        "The keys of 'a' and 'b' differ in length: 2 and 1. Give every input a key with the same "
                                + "number of parts."),
                refusal(
                        "SELECT * FROM RECONCILE(a KEY (k), b KEY (k), c KEY (k) COMPARE (a.v = b.v))",
                        "1:66 INVALID_QUERY",
                        "A COMPARE item needs one value for all inputs, or one for each of the 3. Write one like "
                                + "amount, or like a.amount = b.amount = c.amount."),
                refusal(
                        "SELECT avg(a.v) FROM RECONCILE(a KEY (k), b KEY (k)) GROUP BY _status",
                        "1:8 INVALID_QUERY",
                        "avg(a.v) has a value for each key, and those cannot be combined into one for a group. "
                                + "Use sum, count, min or max without DISTINCT, or put another aggregate around it."));
    }
}
