package dev.braid.internal.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.Headway;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final long SECOND = Times.NANOS_PER_SECOND;

    @Test
    void filesGetABarWithARateAndTheTimeLeft() {
        assertThat(new ProgressText().of(new Headway(tally(1200, 0), 25_000_000, 100_000_000), 2 * SECOND))
                .isEqualTo("██████░░░░░░░░░░░░░░░░░░  25%  1,200 records  12.5 MB/s  6s left");
    }

    @Test
    void aFeedGetsItsCountsAndItsRecentRate() {
        ProgressText text = new ProgressText();
        String unused = text.of(new Headway(tally(5000, 0)), 10 * SECOND);

        assertThat(text.of(new Headway(tally(5020, 3)), 12 * SECOND))
                .isEqualTo("5,020 read (10/s), 0 written, 3 malformed");
    }

    @Test
    void otherOutputErasesTheLineAndIsNeverSplitByIt() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        StatusLine line = new StatusLine(screen);
        OutputStream rows = line.sharedWith(screen);

        line.show("first");
        rows.write("half".getBytes(UTF_8));
        line.show("second");
        rows.write(" a row\n".getBytes(UTF_8));
        line.clear();

        assertThat(screen.toString(UTF_8)).contains("first").endsWith("\r\u001b[Khalf a row\n");
    }

    private static Tally tally(int read, int malformed) {
        Account source = new Account();
        IntStream.range(0, read).forEach(unused -> source.countIn());
        source.count(Outcome.MALFORMED, malformed);
        source.count(Outcome.PASSED, read - malformed);
        return new Tally(Map.of("s", source), List.of(), Map.of(), List.of());
    }
}
