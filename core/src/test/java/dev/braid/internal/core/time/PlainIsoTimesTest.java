package dev.braid.internal.core.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainIsoTimesTest {
    private static final String DAMAGE = "0123456789-:+.TZ tz/x";

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void whateverItReadsTheLibraryReadsTheSame(int seed) {
        Random random = new Random(seed);
        int accepted = 0;
        for (int trial = 0; trial < 3000; trial++) {
            ZoneId zone = ZoneId.of(pick(random, "Z", "Europe/Berlin", "-03:30"));
            StringBuilder text = new StringBuilder()
                    .append(pick(
                            random, "2024-03-31", "2024-10-27", "2024-02-29", "1679-01-01", "2260-12-31", "1969-12-31"))
                    .append(pick(random, "T", " "))
                    .append(pick(random, "02:30:00", "00:00:00", "23:59:59"))
                    .append(pick(random, "", ".5", ".000000001", ".1234567891"))
                    .append(pick(random, "", "Z", "+05:45", "-00:30"));
            if (random.nextBoolean()) {
                text.setCharAt(random.nextInt(text.length()), DAMAGE.charAt(random.nextInt(DAMAGE.length())));
            }
            byte[] bytes = ("9" + text + "9").getBytes(UTF_8);

            long time = PlainIsoTimes.read(bytes, 1, bytes.length - 1, zone);

            if (time != PlainIsoTimes.DECLINED) {
                assertThat(Times.instant(time))
                        .as("%s in %s", text, zone)
                        .isEqualTo(IsoTimes.read(text.toString(), zone));
                accepted++;
            }
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
