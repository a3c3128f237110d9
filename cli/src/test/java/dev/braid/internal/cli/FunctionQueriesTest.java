package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The function library, as a script sees it. */
class FunctionQueriesTest {
    private static final String RECORD = """
            {"n":5,"t":"2024-03-03T23:30:45Z","a":[3,1,null,3],"o":{"x":1,"y":null,"list":[4]},\
            "people":[{"name":"Ann","age":30},{"name":"Bo","age":41.5}]}
            """;

    /** Out of order, with times in seconds. */
    private static final String READINGS = """
            {"ts":7201,"id":"a","heat":20}
            {"ts":7203,"id":"a","heat":30}
            {"ts":7202,"id":"b","wet":80}
            """;

    private static final String MANY =
            IntStream.range(0, 300).mapToObj(n -> "{\"n\":" + n + "}\n").collect(Collectors.joining());

    private final Path folder;

    FunctionQueriesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            numbytes('é') => 2
            reverse('a😀b') => "b😀a"
            lpad('a', 2) || rpad('b', 1) => "  ab "
            replace('aaa', 'aa', 'b') => "ba"
            regexp_replace('a1b22c', '[0-9]+', '-') => "a-b-c"
            ceiling(-1.5) => -1
            sign(-0.2) => -1
            sqrt(2) => 1.4142135623730951
            round(exp(2), 9) => 7.389056099
            ln(2) => 0.6931471805599453
            log(1000) => 3
            log(5, 125) => 3
            round(log(2, 10), 9) => 3.321928095
            pow(2, 10) => 1024
            power(4, -0.5) => 0.5
            round(sin(1), 9) => 0.841470985
            round(cos(1), 9) => 0.540302306
            round(tan(1), 9) => 1.557407725
            round(asin(0.5), 9) => 0.523598776
            round(acos(0.5), 9) => 1.047197551
            atan(1) => 0.7853981633974483
            atan2(1, 0) => 1.5707963267948966
            pi() => 3.141592653589793
            bitand(12, 10) => 8
            bitor(12, 10) => 14
            bitxor(12, -1) => -13
            1 | 6 & 3 => 3
            1 + 2 ^ 1 = 2 => true
            7 & 5 / 2 => 2
            n & nothing => null
            3 IN a AND 9 NOT IN r.o->list => true
            date_calc(t, '-1h30m') => "2024-03-03 22:00:45"
            date_calc('2024-02-28', 1d) => "2024-02-29 00:00:00"
            date_diff(t, '2024-03-03T23:30:44Z') => -1000000000
            from_unix_time(86461) => "1970-01-02 00:01:01"
            to_seconds(t) => 1709508645
            convert_tz(t, 'Asia/Shanghai') => "2024-03-04T07:30:45+08:00"
            hour(convert_tz(t, 'Asia/Shanghai')) => 7
            format_time(convert_tz(t, '+01:00'), 'dd HH') => "04 00"
            array_create(hour(t), minute(t), second(t), day(t), month(t)) => [23,30,45,3,3]
            array_create(day_of_week(t), day_of_week(t, 'Europe/Berlin'), day_of_year(t)) => [0,1,63]
            keys(o) => ["x","y","list"]
            keys(*) => ["n","t","a","o","people"]
            values(o) => [1,null,[4]]
            items(o) => [["x",1],["y",null],["list",[4]]]
            object_size(o) => 3
            object(array_create('p', 'q'), array_create(1, 2)) => {"p":1,"q":2}
            zip(items(o)) => {"x":1,"y":null,"list":[4]}
            object_construct('p', n, 'q', nothing) => {"p":5}
            object_concat(o, nothing, object_construct('x', 2)) => {"x":2,"y":null,"list":[4]}
            erase(o, array_create('x', 'list')) => {"y":null}
            object_pick(*, 'n', 'absent') => {"n":5}
            cardinality(a) + cardinality(nothing) => 4
            array_create(1, nothing, 'b') => [1,"b"]
            array_create(nothing) => null
            array_concat(o->list, nothing, a) => [4,3,1,null,3]
            element_at(a, -1) + element_at(o, 'x') => 4
            array_max(a) => 3
            array_min(a) => 1
            array_flatten(parse_json('[[1,[2]],3]')) => [1,[2],3]
            array_sort(parse_json('["b",null,10,"a",9]')) => [9,10,"a","b",null]
            array_join(a, '-') => "3-1-3"
            array_join(a, '', '?') => "31?3"
            sequence(1, 6, 2) => [1,3,5]
            sequence(2, 0) => [2,1,0]
            sequence(9223372036854775806, 9223372036854775807) => [9223372036854775806,9223372036854775807]
            array_contains(a, 1.0) => true
            array_contains(a, 2) => false
            array_position(a, 1) => 1
            array_position(nothing, 1) => -1
            array_remove(a, 3) => [1,null]
            array_distinct(a) => [3,1,null]
            array_union(a, sequence(3, 4)) => [3,1,null,4]
            array_intersect(a, sequence(2, 4)) => [3]
            array_except(a, sequence(1, 2)) => [3,null]
            array_contains_any(a, sequence(0, 1)) => true
            array_contains_any(a, o->list) => false
            to_json(a) => "[3,1,null,3]"
            parse_json(' {"id": 9007199254740993} ')->id => 9007199254740993
            parse_json('null') => null
            json_path_query(*, '$.people[*].name') => ["Ann","Bo"]
            json_path_query(people, '$[? @.age > 40].name') => ["Bo"]
            json_path_query(people, '$[?(@.name in ["Ann"])].age') => [30]
            json_path_query(people, '$.length()') + 1 => 3
            json_path_query(o, '$.absent.x') => null
            json_path_query('{"p.q":1.50}', '$["p.q"]') => 1.50
            json_path_query_first(people, '$..age') => 30
            json_path_exists(o, '$.x') => true
            json_path_exists(people, '$[?(@.age > 99)]') => false
            encode('é', 'base64') => "w6k="
            cast(decode('w6k=', 'base64'), 'string') => "é"
            md5('abc') => "900150983cd24fb0d6963f7d28e17f72"
            sha1('abc') => "a9993e364706816aba3e25717850c26c9cd0d89d"
            sha256('abc') => "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
            sha512('abc') => "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"
            crc32('abc') => "352441c2"
            """)
    void gives(String formula, String json) throws IOException {
        assertThat(rows(RECORD, "", "SELECT " + formula + " AS v FROM r")).containsExactly("{\"v\":" + json + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            sqrt(-n) => not a finite number
            log(0, n) => not a finite number
            n & 1.5 => not a whole number
            lpad('a', -n) => 0 or more
            rpad('a', 3000000000) => would grow by more than
            replace(lpad('', 5000), ' ', lpad('', 5000)) => would grow by more than
            regexp_replace(lpad('', 5000), ' ', lpad('', 5000)) => would grow by more than
            array_join(sequence(1, 5000), lpad('', 5000)) => would grow by more than
            sequence(-9223372036854775807, 9223372036854775807) => the most is 100000
            sequence(1, n, -1) => does not lead from 1 to 5
            date_calc(t, 'soon') => is not a duration
            hour(t, 'Mars') => is not a time zone
            object(a, o->list) => differ in length
            zip(a) => is not an array of a key and a value
            parse_json('') => is not JSON
            parse_json('1 2') => is not JSON
            parse_json(replace(lpad('', 5000), ' ', '[') || replace(lpad('', 5000), ' ', ']')) => nests too deeply
            decode('!', 'base64') => is not Base64
            cast(decode('/w==', 'base64'), 'string') => not UTF-8
            """)
    void setsTheRecordAside(String formula, String problem) throws IOException {
        Run run = run(RECORD, "", "SELECT " + formula + " AS v FROM r");

        assertThat(run.rows()).isEmpty();
        assertThat(run.errors()).contains("failed", problem);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT object_construct('a', 1, 'b') FROM r => cannot take 3 arguments
            SELECT keys(extract(o)) FROM r => a select item of its own
            SELECT extract(o) AS e FROM r => with no alias
            SELECT lower(*) FROM r => cannot take whole records
            SELECT encode(t, 'hex') FROM r => the only encoding is 'base64'
            SELECT convert_tz(t, 'Mars') FROM r => is not a time zone
            SELECT json_path_query(o, '$.[') FROM r => is not a JSONPath
            SELECT percentile_cont(n, 95) FROM r => from 0 to 1
            SELECT percentile_cont(n, n) FROM r => the same for every record
            SELECT last_value(n) FROM r => Write last_value(value, ignoreNull)
            SELECT now(7) FROM r => 0 to 6 digits
            SELECT * FROM DEDUPLICATE(r KEY (rand())) => cannot be used in KEY
            SELECT rand() AS x FROM r JOIN r AS s ON s.n > x => cannot be used in ON
            """)
    void isRefused(String query, String problem) throws IOException {
        Run run = run(RECORD, "", query);

        assertThat(run.status()).isNotZero();
        assertThat(run.errors()).contains(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            merge_agg(*) => {"ts":7203,"id":"a","heat":30,"wet":80}
            collect(*)[1]->id => "b"
            last_value(wet, true) => 80
            last_value(wet, false) => null
            last_value(*, true) => {"ts":7203,"id":"a","heat":30}
            deduplicate(id, true) => [{"ts":7201,"id":"a","heat":20},{"ts":7202,"id":"b","wet":80}]
            deduplicate(id, false) => null
            array_create(percentile_cont(heat, 0.1), percentile_cont(heat, 0.9), stddev(heat)) => [21,29,5]
            max(hour(ts)) => 2
            """)
    void aggregatesSeeRecordsInTimeOrder(String formula, String json) throws IOException {
        String time = ", TIMESTAMP='ts', TIMESTAMP_UNIT='s'";
        String query = "SELECT " + formula + " AS v FROM r";

        assertThat(rows(READINGS, time, query + " GROUP BY TumblingWindow(ss, 10)"))
                .containsExactly("{\"v\":" + json + "}");
        assertThat(rows(READINGS, time, query)).containsExactly("{\"v\":" + json + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT count(*) AS v FROM (SELECT newuuid() AS x, x AS y FROM r) WHERE x = y AND length(x) = 36 => 300
            SELECT count(DISTINCT newuuid()) AS v FROM r => 300
            SELECT count(*) AS v FROM r WHERE rand() >= 0 AND rand() < 1 AND rand() <> rand() => 300
            SELECT max(x) < 0.5 AS v FROM (SELECT rand() AS x FROM r WHERE x < 0.5) => true
            SELECT count(*) AS v FROM (SELECT DISTINCT floor(rand() * 3) AS x FROM r) => 3
            SELECT count(DISTINCT x) = 3 AND sum(c) = 300 AS v FROM (SELECT floor(rand() * 3) AS x, count(*) AS c FROM r GROUP BY x) => true
            SELECT tstamp() > 1700000000000 AND count(*) = 0 AS v FROM r WHERE n < 0 => true
            """)
    void aVaryingCallHasOneValueForEachRow(String query, String json) throws IOException {
        assertThat(rows(MANY, "", query)).containsExactly("{\"v\":" + json + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT n AS x, extract(o) FROM r => {"x":5,"extract_x":1,"y":null,"list":[4]}
            SELECT n, extract(nothing) FROM r => {"n":5}
            SELECT age FROM (SELECT extract(people[1]) FROM r) WHERE name = 'Bo' => {"age":41.5}
            SELECT * EXCEPT (age) FROM (SELECT extract(people[0]) FROM r) => {"name":"Ann"}
            SELECT DISTINCT extract(merge_agg(people[0])) FROM r => {"name":"Ann","age":30}
            SELECT extract(people[0]) FROM r UNION ALL SELECT n FROM r WHERE n < 0 => {"name":"Ann","age":30}
            """)
    void extractSpreadsAnObject(String query, String json) throws IOException {
        assertThat(rows(RECORD, "", query)).containsExactly(json);
    }

    @Test
    void extractSetsAsideWhatIsNotAnObject() throws IOException {
        assertThat(run(RECORD, "", "SELECT extract(n) FROM r").errors())
                .contains("failed", "extract(n): 5 is not an object");
    }

    @Test
    void rowsAreSortedByTheValueThatTheyShow() throws IOException {
        assertThat(rows(MANY, "", "SELECT 'id ' || newuuid() AS x FROM r ORDER BY x"))
                .hasSize(300)
                .isSorted();
    }

    private List<String> rows(String records, String properties, String query) throws IOException {
        Run run = run(records, properties, query);
        assertThat(run.status()).as(run.errors()).isZero();
        return run.rows();
    }

    private Run run(String records, String properties, String query) throws IOException {
        Files.writeString(folder.resolve("r.jsonl"), records);
        Files.writeString(
                folder.resolve("q.sql"), "CREATE STREAM r () WITH (DATASOURCE='r.jsonl'" + properties + ");\n" + query);
        return Run.in(folder, "run", "q.sql");
    }
}
