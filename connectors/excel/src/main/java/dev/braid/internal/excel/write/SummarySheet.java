package dev.braid.internal.excel.write;

import dev.braid.internal.core.explain.Wording;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tally, as a sheet. */
final class SummarySheet {
    private static final int NAME_WIDTH = 34;
    private static final int COUNT_WIDTH = 13;
    private static final String COUNT_FORMAT = "#,##0";

    private final SheetWriter sheet;

    private SummarySheet(SheetWriter sheet) {
        this.sheet = sheet;
    }

    static void write(WorkbookFile file, Tally tally, List<String> warnings, LongTexts longTexts) throws IOException {
        List<Integer> widths = new ArrayList<>(List.of(NAME_WIDTH));
        widths.addAll(Collections.nCopies(Outcome.values().length + 1, COUNT_WIDTH));
        SummarySheet summary = new SummarySheet(new SheetWriter(file, "Summary", widths, false, longTexts));
        for (Tally.StepCounts step : tally.steps()) {
            if (!step.statuses().isEmpty()) {
                summary.addStatuses(step);
            }
        }
        summary.addAccounts("Inputs", "read", tally.sources(), Outcome::isFault);
        for (Tally.StepCounts step : tally.steps()) {
            if (!step.kind().equals("select") || step.out() < step.in()) {
                String title = step.name() + " (" + Wording.kind(step.kind()) + ")";
                summary.addAccounts(title, "in", step.inputs(), outcome -> true);
            }
        }
        summary.addCounts("Outputs", "Output", "written", tally.sinks());
        summary.addSentences("Warnings", warnings);
        summary.addSentences("Notices", tally.notices());
        summary.sheet.end();
    }

    private void addStatuses(Tally.StepCounts step) throws IOException {
        addCounts("Keys of " + step.name(), "Status", "keys", step.statuses());
        addRow(Styles.Look.DUPLICATE, List.of("A red row has a duplicate key"));
        addRow(Styles.Look.DIFFERING, List.of("A yellow cell differs between inputs"));
        sheet.beginRow();
    }

    private void addCounts(String title, String named, String counted, Map<String, Long> counts) throws IOException {
        addRow(Styles.Look.TITLE, List.of(title));
        addHeader(named, List.of(counted));
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            addRow(Styles.Look.PLAIN, List.of(count.getKey(), count.getValue()));
        }
        sheet.beginRow();
    }

    /** It has a column for each outcome of interest that some record had. */
    private void addAccounts(String title, String total, Map<String, Account> accounts, Predicate<Outcome> ofInterest)
            throws IOException {
        List<Outcome> outcomes = Stream.of(Outcome.values())
                .filter(ofInterest)
                .filter(outcome -> accounts.values().stream().anyMatch(account -> account.of(outcome) > 0))
                .toList();
        List<String> header = new ArrayList<>(List.of(total));
        outcomes.forEach(outcome -> header.add(outcome.label()));
        addRow(Styles.Look.TITLE, List.of(title));
        addHeader("Input", header);
        for (Map.Entry<String, Account> input : accounts.entrySet()) {
            List<Object> counts =
                    new ArrayList<>(List.of(input.getKey(), input.getValue().in()));
            outcomes.forEach(outcome -> counts.add(input.getValue().of(outcome)));
            addRow(Styles.Look.PLAIN, counts);
        }
        sheet.beginRow();
    }

    private void addSentences(String title, List<String> sentences) throws IOException {
        if (sentences.isEmpty()) {
            return;
        }
        addRow(Styles.Look.TITLE, List.of(title));
        for (String sentence : sentences) {
            addRow(Styles.Look.PLAIN, List.of(sentence));
        }
        sheet.beginRow();
    }

    private void addHeader(String named, List<String> counted) throws IOException {
        addRow(Styles.Look.HEADER, List.of(named));
        counted.forEach(name -> sheet.add(Cell.ofText(name), Styles.Look.HEADER_OF_COUNTS));
    }

    private void addRow(Styles.Look look, List<?> values) throws IOException {
        sheet.beginRow();
        for (Object value : values) {
            String text = value.toString();
            sheet.add(value instanceof Long ? new Cell(Cell.Type.NUMBER, text, COUNT_FORMAT) : Cell.ofText(text), look);
        }
    }
}
