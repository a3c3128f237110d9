package dev.braid.internal.formats.csv;

import dev.braid.connector.Findings;
import dev.braid.connector.Limits;
import dev.braid.connector.SkippedRow;
import dev.braid.error.BraidException;
import dev.braid.internal.core.time.SpelledDate.Order;
import dev.braid.internal.formats.cells.ColumnReading;
import dev.braid.internal.formats.cells.Verdict;
import dev.braid.internal.formats.layout.TableLayout;
import dev.braid.internal.formats.read.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts what was detected into one record. */
final class CsvFindings {
    /** A file of no more blocks is read through, so that its totals have a line number. */
    private static final int MOST_BLOCKS = 16;

    private CsvFindings() {}

    static Findings of(List<CsvHead> heads, List<String> names, List<Verdict> verdicts, Limits limits) {
        List<SkippedRow> skipped = new ArrayList<>();
        for (CsvHead head : heads) {
            skipped.addAll(head.skipped());
            skipped.addAll(footer(head, limits));
        }
        List<Findings.Column> columns = new ArrayList<>();
        List<Findings.Question> questions = new ArrayList<>();
        Set<String> marks = new HashSet<>();
        Set<String> orders = new HashSet<>();
        for (int column = 0; column < names.size(); column++) {
            Verdict verdict = verdicts.get(column);
            columns.add(new Findings.Column(names.get(column), verdict.type(), verdict.spelling()));
            if (verdict.question() != null) {
                questions.add(verdict.question());
            }
            if (verdict.reading() instanceof ColumnReading.Numbers numbers
                    && numbers.decimalMark() != ColumnReading.NO_MARK) {
                marks.add(String.valueOf(numbers.decimalMark()));
            } else if (verdict.reading() instanceof ColumnReading.Dates dates && dates.order() != null) {
                orders.add(dates.order() == Order.DAY_FIRST ? "dmy" : "mdy");
            }
        }
        CsvHead first = heads.get(0);
        Map<String, String> properties = properties(first);
        for (CsvHead head : heads) {
            // A property holds for every file.
            properties.entrySet().retainAll(properties(head).entrySet());
        }
        String mark = marks.size() == 1 ? marks.iterator().next() : null;
        if (",".equals(mark)) {
            properties.put("DECIMAL", mark);
        }
        if (orders.size() == 1) {
            properties.put("DATE_ORDER", orders.iterator().next());
        }
        String separator = Delimiters.describe(first.dialect().delimiter());
        return new Findings(
                "csv",
                first.text().encoding(),
                separator,
                headerLine(first),
                mark,
                skipped,
                columns,
                questions,
                properties);
    }

    private static Map<String, String> properties(CsvHead head) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (!head.text().isUtf8()) {
            properties.put("ENCODING", head.text().encoding());
        }
        if (head.dialect().delimiter() != ',' || head.hasOtherSeparator()) {
            properties.put("DELIMITER", Delimiters.describe(head.dialect().delimiter()));
        }
        if (headerLine(head) > 1) {
            properties.put("HEADER_ROW", String.valueOf(headerLine(head)));
        }
        if (head.dialect().trims()) {
            properties.put("TRIM", "true");
        }
        return properties;
    }

    private static long headerLine(CsvHead head) {
        TableLayout layout = head.layout();
        return layout == null ? 0 : layout.headerLine();
    }

    private static List<SkippedRow> footer(CsvHead head, Limits limits) {
        if (head.text().isLive()) {
            return List.of();
        }
        try (CsvFile file = new CsvFile(head, Input.Purpose.LOOK, limits)) {
            int blocks = 0;
            while (blocks < MOST_BLOCKS && file.next() != null) {
                blocks++;
            }
            return file.isFinished() ? file.footer() : file.footerIn(head.text().tail(CsvBlocks.TAIL_BYTES));
        } catch (BraidException e) {
            // Reading proper reports it.
            return List.of();
        }
    }
}
