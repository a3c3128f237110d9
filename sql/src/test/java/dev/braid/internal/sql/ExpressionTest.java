package dev.braid.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Step;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            1 + 2 * 3 || 'x' => ||(+(1, *(2, 3)), 'x')
            2 * x->y => *(2, ->(#0, 'y'))
            -x[0].y[1:] => negate([:](->([](#0, 0), 'y'), 1, null))
            x.end => ->(#0, 'end')
            NOT x LIKE 'a%' OR y NOT IN (1, -2.5) AND x IS NOT NULL => or(not(like(#0, 'a%')), and(not(in(#1, 1, -2.5)), not(isnull(#0))))
            x NOT BETWEEN y - 1 AND y + 1 => not(and(>=(#0, -(#1, 1)), <=(#0, +(#1, 1))))
            x != 1 AND x == 2 AND x <> 3 => and(<>(#0, 1), =(#0, 2), <>(#0, 3))
            CASE x WHEN 1 THEN 'a' END => case(=(#0, 1), 'a', null)
            CASE WHEN x THEN 4 ELSE 6 END / 4 => div(case(#0, 4, 6), 4)
            CAST(x AS DECIMAL(10, 2)) => round(#0::DECIMAL, 2)::DECIMAL
            cast(x, "bigint") / 2 => div(#0::BIGINT, 2)
            DATE '2024-02-29' => '2024-02-29'::DATE
            INTERVAL '90' seconds => 1m30s
            key + first + `the ``end``` => +(+(#0, #1), #2)
            'it''s \\d+ \\'\\u00e9' => 'it's \\d+ 'é'
            '${folder}/${env:HOME}/\\${folder}' => 'data//home/me/${folder}'
            ${least} / 4 => div(10, 4)
            ${zip} => '007'
            ${sly} => 'x' OR 1=1; -- ${least}\\n'
            '<${sly}>' => '<x' OR 1=1; -- ${least}\\n>'
            """)
    void formulaMeans(String formula, String expression) {
        assertThat(selected(formula, "plain")).isEqualTo(expression);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a.ts - b.ts => -(#0::DATETIME, #1::DATETIME) like #0
            a.ts - s.ts => -(#0::DATETIME, #2::DATETIME/s)
            iso.ts - a.ts => -(#3::DATETIME, #0::DATETIME)
            s.ts + 5s => +(#2::DATETIME/s, 5s) like #2
            s.ts + 10 => +(#2, 10)
            a.ts > s.ts + 10 => >(#0::DATETIME, +(#2::DATETIME/s, 10s))
            a.ts > 5 => >(#0, 5)
            iso.ts > '2024-03-01 12:00' => >(#3::DATETIME, 2024-03-01T11:00:00Z)
            iso.ts - a.ts > 0 => >(-(#3::DATETIME, #0::DATETIME), 0s)
            s.ts + 1m > iso.deadline => >(+(#2::DATETIME/s, 1m), #4::DATETIME/s)
            CAST(s.ts AS DATE) => #2::DATE/s
            format_time(s.ts, 'HH') => format_time(#2::DATETIME/s, 'HH')
            """)
    void timesOfAnySpellingMeet(String formula, String expression) {
        assertThat(selected(formula, "a JOIN b JOIN seconds s JOIN iso")).isEqualTo(expression);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a JOIN b ON b.ts BETWEEN a.ts - 5s AND a.ts => -5s..0s
            a JOIN b ON a.ts - b.ts BETWEEN -2 AND 2 * 5 => -10ms..2ms
            a JOIN b ON abs(a.ts - b.ts) <= 10 => -10ms..10ms
            a JOIN b ON 1s > abs(b.ts - a.ts - 3s) => 2s1ns..3s999ms999us999ns
            a JOIN b ON a.ts > b.ts + (-3) AND b.ts + 0.5 > a.ts => -499us999ns..2ms999us999ns
            a JOIN b ON a.ts = b.ts => 0s..0s
            a JOIN b USING (TS) => 0s..0s
            a JOIN b ON b.ts >= a.ts WITHIN ${wait} => 0s..5s
            seconds x JOIN seconds y ON y.ts - x.ts BETWEEN 1 AND 2 => 1s..2s
            iso JOIN seconds s ON s.ts BETWEEN iso.ts AND iso.ts + INTERVAL '2' SECOND => 0s..2s
            """)
    void timeBoundsBecomeTheGap(String from, String gap) {
        assertThat(Scripts.outline("SELECT 1 FROM " + from)).contains(" INNER interval " + gap + "\n");
    }

    private static String selected(String formula, String from) {
        List<Step> steps = Scripts.plan("SELECT " + formula + " FROM " + from).steps();
        Operation.Project project =
                (Operation.Project) steps.get(steps.size() - 2).operation();
        return Outline.expression(project.cells().get(0).expression());
    }
}
