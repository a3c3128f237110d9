package dev.braid.internal.sql;

import static dev.braid.internal.sql.Refusal.refusal;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NameErrorTest {
    @ParameterizedTest
    @MethodSource({"wrongNames", "wrongProperties"})
    void errorSaysWhereWhatAndHowToFixIt(Refusal refusal) {
        refusal.check();
    }

    static List<Refusal> wrongNames() {
        return List.of(
                refusal(
                        "SELECT customers.Adress FROM a JOIN customers USING (id)",
                        "1:18 UNKNOWN_COLUMN",
                        "'customers' has no column 'Adress'. Did you mean 'Address'?"),
                refusal(
                        "SELECT Adress FROM 'accounts.csv' JOIN customers USING (id)",
                        "1:8 UNKNOWN_COLUMN",
                        "No input has a column 'Adress'. Did you mean 'Address'?"),
                refusal(
                        "SELECT Name FROM 'accounts.csv' JOIN customers USING (id)",
                        "1:8 AMBIGUOUS_NAME",
                        "Both 'accounts' and 'customers' have a column 'Name'. Write accounts.Name or "
                                + "customers.Name."),
                refusal(
                        "SELECT custmers.Name FROM customers",
                        "1:8 UNKNOWN_NAME",
                        "This query has no input 'custmers' here. Did you mean 'customers'?"),
                refusal(
                        "SELECT * FROM custmers",
                        "1:15 UNKNOWN_NAME",
                        "There is no stream, table or view 'custmers'. Did you mean 'customers'?"),
                refusal(
                        "SELECT * FROM a JOIN a",
                        "1:22 DUPLICATE_NAME",
                        "Two inputs of this query are called 'a'. Give one another name with AS."),
                refusal(
                        "SELECT lowr(v) FROM a",
                        "1:8 UNKNOWN_FUNCTION",
                        "There is no function 'lowr'. Did you mean 'lower'?"),
                refusal(
                        "SELECT lower(v, 2) FROM a",
                        "1:8 INVALID_ARGUMENT",
                        "lower cannot take 2 arguments. Write lower(text)."),
                refusal(
                        "SELECT CAST(v AS BIGNT) FROM a",
                        "1:18 UNKNOWN_NAME",
                        "There is no type 'BIGNT'. Did you mean 'BIGINT'?"),
                refusal(
                        "SELECT x AS y, y AS x FROM a",
                        "1:16 INVALID_QUERY",
                        "The aliases 'y' and 'x' are defined by one another. To mean the column, put its input's "
                                + "name and a dot before it."),
                refusal(
                        "CREATE VIEW v AS SELECT * FROM v; SELECT * FROM v",
                        "1:32 INVALID_QUERY",
                        "'v' is defined in terms of itself. Read from another stream or view here."),
                refusal(
                        "CREATE SINK a WITH (PATH='o.csv'); SELECT * FROM b",
                        "3:15 DUPLICATE_NAME",
                        "'a' is already declared, on line 1. Choose another name."),
                refusal(
                        "INSERT INTO alerts SELECT * FROM a",
                        "1:13 UNKNOWN_NAME",
                        "There is no sink 'alerts'. Declare it with CREATE SINK alerts WITH (PATH=\"out.jsonl\")."),
                refusal(
                        "SELECT * FROM REJECTS(custmers); SELECT * FROM customers",
                        "1:23 UNKNOWN_NAME",
                        "No query of this script reads an input named 'custmers'. Did you mean 'customers'?"),
                refusal(
                        "SELECT * EXCEPT (Adress) FROM customers",
                        "1:18 UNKNOWN_COLUMN",
                        "'customers' has no column 'Adress'. Did you mean 'Address'?"));
    }

    static List<Refusal> wrongProperties() {
        return List.of(
                refusal("SELECT * FROM 'x.missing'", "1:15 INPUT_NOT_FOUND", "There is no x.missing. Check the path."),
                refusal(
                        "SELECT * FROM 'x' WITH (TIMESTMP='t', WATERMARK='1s')",
                        "1:25 UNKNOWN_PROPERTY",
                        "TYPE=\"file\" has no property TIMESTMP here. Did you mean 'TIMESTAMP'?"),
                refusal(
                        "SELECT * FROM 'x' WITH (WATERMARK='1s')",
                        "1:25 NEEDS_EVENT_TIME",
                        "WATERMARK means nothing without an event time. Name the time field with "
                                + "TIMESTAMP=\"field\"."),
                refusal(
                        "SELECT * FROM 'x' WITH (TYPE='fil')",
                        "1:30 INVALID_PROPERTY",
                        "There is no source of TYPE 'fil'. Did you mean 'file'?"),
                refusal(
                        "SELECT * FROM 'x' WITH (TIMESTAMP='t', WATERMARK=5)",
                        "1:50 INVALID_PROPERTY",
                        "WATERMARK needs a duration, and '5' is not one. Write one like 0s, 500ms or 2m."),
                refusal(
                        "SELECT * FROM 'x' WITH (TIMESTAMP='t', TIMESTAMP_UNIT='sec')",
                        "1:55 INVALID_PROPERTY",
                        "'sec' is not a TIMESTAMP_UNIT. Use one of: s, ms, us, ns."),
                refusal(
                        "SELECT * FROM 'x' WITH (TIMESTAMP='t', TIMESTAMP_FORMAT='yyyy-mm-dd')",
                        "1:57 INVALID_PROPERTY",
                        "TIMESTAMP_FORMAT is wrong: in the date pattern 'yyyy-mm-dd', mm means minutes; write MM "
                                + "for the month. For ISO 8601 text, leave it out."),
                refusal(
                        "SELECT * FROM 'x' WITH (TIMEZONE='Europe/Berln')",
                        "1:34 INVALID_PROPERTY",
                        "There is no time zone 'Europe/Berln'. Did you mean 'Europe/Berlin'?"),
                refusal(
                        "SELECT * FROM 'x' WITH (FORMAT='csv', format='json')",
                        "1:39 DUPLICATE_NAME",
                        "FORMAT is given twice. Remove one."),
                refusal(
                        "SELECT * FROM 'bank.csv' WITH (TIMESTAMP='rf')",
                        "1:42 UNKNOWN_COLUMN",
                        "'bank.csv' has no column 'rf'. Did you mean 'ref'?"));
    }
}
