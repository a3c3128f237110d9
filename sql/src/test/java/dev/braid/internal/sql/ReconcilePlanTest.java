package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.outline;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReconcilePlanTest {
    @Test
    void starPrefixesOnlyKnownColumnsThatClash() {
        assertThat(outline("SELECT * FROM RECONCILE('accounts.csv' KEY (id) MANY, 'bank.csv' KEY (trim(ref)))"))
                .isEqualTo("""
                accounts.csv [id, Name, amount]
                bank.csv [ref, amount, currency]
                reconcile_1(accounts.csv accounts, bank.csv bank) [#0] many, [trim(#0)]
                select_1(reconcile_1 accounts+bank) [#8, #1, #2, #4, #5, #6, #3, >(#3, 0), #7, >(#7, 0), case(>(#7, 1), 'red', null), #10, #9]
                stdout(select_1 accounts+bank) [_key, Name, accounts_amount, ref, bank_amount, currency, accounts_Count, accounts_HasData, bank_Count, bank_HasData, gridRowColor, _diff, _status]
                """);
    }

    @Test
    void starAlwaysPrefixesSchemalessFields() {
        assertThat(outline("SELECT * EXCEPT (gridRowColor) FROM RECONCILE(a KEY (k), b KEY (k) KEEP LAST WITHIN 5m)"))
                .isEqualTo("""
                a [@ts, k, *]
                b [@ts, k, *]
                reconcile_1(a, b) [#1], [#1] last within 5m
                select_1(reconcile_1 a+b) [{a+b..{_key: #8, a..#2 except [k] prefixed if true, b..#6 except [k] prefixed if true, a_Count: #3, a_HasData: >(#3, 0), b_Count: #7, b_HasData: >(#7, 0), gridRowColor: case(>(#3, 1), 'red', >(#7, 1), 'red', null), _diff: #10, _status: #9} except [gridRowColor]}]
                stdout(select_1 a+b) document
                """);
    }

    @Test
    void prefixedNameReachesItsFieldAlone() {
        assertThat(outline("SELECT _key, a_v, b.v AS w, b_Count AS b_count FROM RECONCILE(a KEY (k), b KEY (k))"))
                .isEqualTo("""
                a [@ts, k, v]
                b [@ts, k, v]
                reconcile_1(a, b) [#1], [#1]
                select_1(reconcile_1 a+b) [#8, #2, #6, #7]
                stdout(select_1 a+b) [_key, a_v, w, b_count]
                """);
    }

    @Test
    void comparisonsFindTheirInputs() {
        assertThat(outline("""
                SELECT _diff
                FROM RECONCILE(a KEY (k), seconds KEY (k)
                COMPARE (sum(v) TOLERANCE 0.01, seconds.currency = a.ccy, ts TOLERANCE 2s))
                """)).isEqualTo("""
                a [@ts, k, v, ccy]
                seconds [@ts, k, v, currency]
                reconcile_1(a, seconds) [#1] [sum(#2)], [#1] [sum(#2)] compare v[#5, #11]~0.01 compare currency[#3, #9] compare ts[#0::DATETIME, #6::DATETIME/s]~2s
                select_1(reconcile_1 a+seconds) [#14]
                stdout(select_1 a+seconds) [_diff]
                """);
    }

    @Test
    void aggregateCoversOneInputsRecordsForTheKey() {
        assertThat(outline("SELECT _key, collect(b.id) AS ids FROM RECONCILE(a KEY (k), b KEY (k)) WHERE sum(a.v) > 0"))
                .isEqualTo("""
                a [@ts, k, v]
                b [@ts, k, id]
                reconcile_1(a, b) [#1] [sum(#2)], [#1] [collect(#2)]
                filter_1(reconcile_1 a+b) >(#4, 0)
                select_1(filter_1 a+b) [#10, #9]
                stdout(select_1 a+b) [_key, ids]
                """);
    }

    @Test
    void groupsAddUpTheAggregatesOfTheirKeys() {
        assertThat(outline("""
                SELECT _status, count(*) AS n, sum(a.v) AS total
                FROM RECONCILE(a KEY (k), b KEY (k))
                GROUP BY _status
                """)).isEqualTo("""
                a [@ts, k, v]
                b [@ts, k]
                reconcile_1(a, b) [#1] [sum(#2)], [#1]
                aggregate_1(reconcile_1 a+b) [#9] [count(true), sum(#4)]
                select_1(aggregate_1 a+b) [#9, #11, #12]
                stdout(select_1 a+b) [_status, n, total]
                """);
    }
}
