package dev.braid.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowTest {
    @Test
    void anyRunOfCellsMayBeCopiedToAnEarlierOrALaterPlace() {
        List<Object> values = Arrays.asList("a long first cell ".repeat(5), 1L, null, true, "\u00e9", Duration.ZERO);
        Row source = Rows.of(values.toArray());
        for (String before : List.of("", "longer than any ".repeat(20))) {
            for (int first = 0; first <= values.size(); first++) {
                for (int end = first; end <= values.size(); end++) {
                    RowBuilder builder = new RowBuilder();
                    builder.restart(end - first + 2, Row.NO_TIME, false);
                    builder.addValue(before);
                    builder.addCells(source, first, end);
                    builder.addValue("after");
                    List<Object> expected = new ArrayList<>(values.subList(first, end));
                    expected.add(0, before);
                    expected.add("after");

                    assertThat(Cells.values(builder.finish())).isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void everyKindOfValueReadsBackAsItself() {
        Object[] values = {
            null,
            true,
            Long.MIN_VALUE,
            new BigDecimal("12345678901234567890.500"),
            0.1,
            1e300,
            "plain",
            "tab\t\"é\"",
            "\uD83D\uDE00 and half \uD83D",
            new byte[] {0, -1},
            LocalDate.of(2024, 2, 29),
            Instant.parse("2024-02-29T01:02:03.000000004Z"),
            Duration.ofNanos(-5),
            Arrays.asList(1L, null, List.of(LocalDate.of(2024, 1, 1))),
            Map.of("a", Map.of("b", 2.5))
        };
        Row row = Rows.of(values).copy();

        for (int slot = 0; slot < values.length; slot++) {
            assertThat(row.value(slot)).as("slot %d", slot).isEqualTo(values[slot]);
        }
    }

    @Test
    void cellsOfTwoRowsAreJoinedInABuffer() {
        RowBuffer buffer = new RowBuffer();
        buffer.add(Rows.of("first"));
        RowBuilder builder = buffer.builder();
        builder.begin(4, 7, true);
        builder.stampOrigin(1, 2, 3);
        builder.addCells(Rows.of("a", 1L, "left out"), 2);
        builder.addMissing();
        builder.addCells(Rows.of("z"), 1);
        Row joined = builder.finish();

        assertThat(buffer).map(Row::toString).containsExactly("[\"first\"]", "[\"a\",1,null,\"z\"]");
        assertThat(joined.time()).isEqualTo(7);
        assertThat(joined.isLate()).isTrue();
        assertThat(joined.type(2)).isEqualTo(CellType.MISSING);
    }

    @Test
    void aRowWithTooFewCellsIsAProgrammingError() {
        RowBuilder builder = new RowBuilder();
        builder.begin(2, 0, false);
        builder.addMissing();

        assertThatThrownBy(builder::finish).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void stampsOrderByRankThenInputThenPartThenOffset() {
        List<Row> ascending = List.of(
                stamped(-1, 300, 0, 1),
                stamped(0, 0, 0, 255),
                stamped(0, 0, 0, 256),
                stamped(0, 0, 1, 1),
                stamped(0, 1, 0, 1),
                stamped(0, 256, 0, 1),
                stamped(1, 0, 0, 1));
        List<Row> shuffled = new ArrayList<>(ascending);
        Collections.shuffle(shuffled, new Random(1));

        shuffled.sort(Stamps::compare);

        assertThat(shuffled).isEqualTo(ascending);
        assertThat(Stamps.origins(stamped(5, 6, 70_000, 1L << 40)))
                .containsExactly(new Stamps.Origin(300, 70_000, 1L << 40));
    }

    private static Row stamped(long rank, int input, int part, long offset) {
        RowBuilder builder = new RowBuilder();
        builder.begin(0, 0, false);
        builder.stampRank(rank);
        builder.stampInput(input);
        builder.stampOrigin(300, part, offset);
        return builder.finish();
    }

    @Test
    void aRowCanBeginAsTheFirstCellsOfAnother() {
        RowBuilder first = new RowBuilder();
        first.begin(3, 7, true);
        first.stampOrigin(1, 2, 3);
        first.addCells(Rows.of("kept", null, "replaced by a shorter one"), 3);
        Row parent = first.finish();
        RowBuilder second = new RowBuilder();

        second.restartAs(parent, 2);
        second.addValue(5L);
        Row row = second.finish();

        assertThat(row).hasToString("[\"kept\",null,5]");
        assertThat(row.isLate()).isTrue();
        assertThat(Stamps.compareInTime(row, parent)).isZero();
    }
}
