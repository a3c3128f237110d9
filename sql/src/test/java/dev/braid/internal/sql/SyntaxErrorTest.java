package dev.braid.internal.sql;

import static dev.braid.internal.sql.Refusal.refusal;
import static dev.braid.internal.sql.Refusal.refusalOfExactly;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SyntaxErrorTest {
    @ParameterizedTest
    @MethodSource("faultyScripts")
    void errorSaysWhereWhatAndHowToFixIt(Refusal refusal) {
        refusal.check();
    }

    static List<Refusal> faultyScripts() {
        return List.of(
                refusal("SELECT * FORM a", "1:10 SYNTAX", "'FORM' cannot stand here. Did you mean FROM?"),
                refusal("SELECT v FORM a", "1:10 SYNTAX", "'FORM' cannot stand here. Did you mean FROM?"),
                refusal("SELECT v FROM a WHER v > 1", "1:17 SYNTAX", "'WHER' cannot stand here. Did you mean WHERE?"),
                refusal("SELECT v FROM a LEFT JION b", "1:22 SYNTAX", "'JION' cannot stand here. Did you mean JOIN?"),
                refusal("SELCT v FROM a", "1:1 SYNTAX", "'SELCT' cannot stand here. Did you mean SELECT?"),
                refusal("SELECT v, FROM a", "1:11 SYNTAX", "'FROM' cannot stand here. Remove the comma before it."),
                refusal(
                        "SELECT v FROM a SELECT v FROM b",
                        "1:17 SYNTAX",
                        "'SELECT' cannot stand here. End the statement before it with a semicolon."),
                refusal(
                        "SELECT v FROM a UNION SELECT v FROM b",
                        "1:23 SYNTAX",
                        "'SELECT' cannot stand here. Write UNION ALL. To drop repeats, select DISTINCT from its "
                                + "result."),
                refusal(
                        "SELECT v FROM a, b",
                        "1:16 SYNTAX",
                        "',' cannot stand here. To read two inputs, write JOIN or CROSS JOIN between them."),
                refusal(
                        "SELECT end FROM a",
                        "1:8 SYNTAX",
                        "'end' cannot stand here. Expected an expression. To use this word as a name, put it in "
                                + "backticks: `end`."),
                refusal(
                        "SELECT v AS \"total\" FROM a",
                        "1:13 SYNTAX",
                        "A text cannot stand here. Quotes make a text. Write a name in backticks: `total`."),
                refusal(
                        "SELECT v \"total\" FROM a",
                        "1:10 SYNTAX",
                        "A text cannot follow 'v'. Put an operator or a comma between them. For an alias, write "
                                + "AS and a name in backticks."),
                refusal(
                        "SELECT (v + 1 FROM a",
                        "1:15 SYNTAX",
                        "'FROM' cannot stand here. Expected ')' or an operator."),
                refusal("SELECT v FROM a WHERE;", "1:22 SYNTAX", "';' cannot stand here. Expected an expression."),
                refusalOfExactly(
                        "SELECT v FROM",
                        "1:14 SYNTAX",
                        "The script ends too soon. Expected a name, a path in quotes or a subquery."),
                refusalOfExactly(
                        "SELECT v", "1:9 SYNTAX", "The script ends too soon. Expected FROM, ',' or an operator."),
                refusalOfExactly(
                        "SELECT 'v FROM a",
                        "1:8 SYNTAX",
                        "This text is never closed. End it with '. A backslash before the closing quote must be "
                                + "doubled."),
                refusalOfExactly("SELECT v /* FROM a", "1:10 SYNTAX", "This comment is never closed. End it with */."),
                refusal("SELECT “v” FROM a", "1:8 SYNTAX", "'“' cannot stand here. Write straight quotes: ' or \"."),
                refusal(
                        "SELECT v FROM a WHERE v IN (SELECT v FROM b)",
                        "1:29 SYNTAX",
                        "'SELECT' cannot stand here. A subquery can stand only in FROM or after JOIN."),
                refusal(
                        "SELECT v FROM a JOIN b WITHIN 5sec",
                        "1:31 SYNTAX",
                        "'5sec' is not a duration. Write one like 250ns, 5us, 10ms, 5s, 2m, 1h or 1d, of at most "
                                + "292 years. A name that starts with a digit goes in backticks."),
                refusal("SELECT v FROM a GROUP v", "1:23 SYNTAX", "'v' cannot stand here. Expected BY."),
                refusal(
                        "SELECT v FROM a WHERE v > 1 2",
                        "1:29 SYNTAX",
                        "'2' cannot stand here. Expected ';', GROUP, HAVING, LIMIT, ORDER, UNION or the like."),
                refusal(
                        "SELECT CASE WHEN v THEN 1 FROM a",
                        "1:27 SYNTAX",
                        "'FROM' cannot stand here. Expected ELSE, END, WHEN or an operator."),
                refusal(
                        "SELECT INTERVAL '1' MONTH FROM a",
                        "1:21 SYNTAX",
                        "An INTERVAL cannot count in MONTH. Use one of: DAY, HOUR, MINUTE, SECOND, MILLISECOND, "
                                + "MICROSECOND, NANOSECOND."),
                refusal("CREATE STREAM s ();", "1:19 SYNTAX", "';' cannot stand here. Expected WITH."),
                refusal(
                        "CREATE INDEX i",
                        "1:8 SYNTAX",
                        "'INDEX' cannot stand here. Expected SINK, STREAM, TABLE or VIEW."),
                refusal(
                        "SELECT * FROM RECONCILE(a, b)",
                        "1:26 SYNTAX",
                        "',' cannot stand here. Give this input a key, as in KEY (id)."),
                refusal(
                        "SELECT v FROM a JOIN b ON a.k = b.k WITHIN 5",
                        "1:44 INVALID_ARGUMENT",
                        "WITHIN needs a duration that is not negative, and 5 is not one. Write one like 10ms, 5s "
                                + "or 2h."),
                refusal(
                        "SELECT 1e999999999 FROM a",
                        "1:8 SYNTAX",
                        "This number is out of range. Write it as a text, in quotes."),
                refusalOfExactly(
                        "", "1:1 INVALID_QUERY", "The script has no query to run. Add a SELECT or an INSERT INTO."),
                refusal(
                        "SELECT * FROM '${foldr}/a.csv'",
                        "1:16 MISSING_SETTING",
                        "The setting 'foldr' has no value. Give it one with --set foldr=VALUE. Did you mean "
                                + "'folder'?"),
                refusal(
                        "SELECT ${env:NOPE} FROM a",
                        "1:8 MISSING_SETTING",
                        "The environment variable NOPE is not set. Set it before running the script."));
    }
}
