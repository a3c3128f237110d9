package dev.braid.internal.bench.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class HashesTest {
    @Test
    void numbersHashAlikeExactlyWhenTheirValuesAreEqual() {
        List<String> numbers = List.of(
                "0 -0 0.0 -0.00 0e3 1 1.0 -1 10 10.0 1e1 100 1.00E2 0.1 -0.1 0.10 1e-1 0.01 1.01 10.1".split(" ", -1));
        for (String one : numbers) {
            for (String other : numbers) {
                assertThat(hash(one) == hash(other))
                        .as("%s and %s", one, other)
                        .isEqualTo(new BigDecimal(one).compareTo(new BigDecimal(other)) == 0);
            }
        }
    }

    private static long hash(String number) {
        return Hashes.number((":" + number + ",").toCharArray(), 1, 1 + number.length());
    }
}
