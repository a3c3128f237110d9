package dev.braid.internal.formats.csv;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.SkippedRow;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.layout.TableLayout;
import dev.braid.internal.formats.layout.TextRow;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.text.ByteSearch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over an input: blocks of the rows between its header and its totals. */
final class CsvFile implements AutoCloseable {
    /** Stands for a line whose number is not known, but which comes after every row of the head. */
    private static final long FAR_LINE = Long.MAX_VALUE / 2;

    private final CsvHead head;
    private final InputBuffer buffer;
    private final CsvBlocks blocks;
    private final boolean mayHaveFooter;
    private boolean isPastHead;
    private List<SkippedRow> footer = List.of();

    CsvFile(CsvHead head, Input.Purpose purpose, Limits limits) {
        this.head = head;
        // A live row cannot wait to see whether it is the last.
        mayHaveFooter = head.hasExtraRows() && !head.text().isLive();
        buffer = new InputBuffer(head.text(), purpose, head.firstLine());
        blocks = new CsvBlocks(buffer, limits.get(Limit.RECORD_SIZE), head.dialect(), mayHaveFooter);
    }

    @Nullable
    Block next() {
        Block block = blocks.next();
        while (block != null && !isPastHead) {
            Block rest = withoutHead(block);
            block = rest != null ? rest : blocks.next();
        }
        boolean mayEndInFooter = block != null && mayHaveFooter && isFinished() && block.fit() == Block.Fit.WHOLE;
        return block != null && mayEndInFooter ? withoutFooter(block) : block;
    }

    /** Whether the last block has been given. */
    boolean isFinished() {
        return buffer.atEnd() && buffer.size() == 0;
    }

    /** The rows that were left out of the last block. */
    List<SkippedRow> footer() {
        return footer;
    }

    /** The rows of a block that is not just the start of an oversized one. */
    CsvScanner rowsOf(Block block) {
        return new CsvScanner(block, head.dialect(), head.names().size());
    }

    @Override
    public void close() {
        buffer.close();
    }

    /** The block's records, or null if they start in a later one. */
    private @Nullable Block withoutHead(Block block) {
        TableLayout layout = head.layout();
        if (layout == null && !head.names().isEmpty()) {
            isPastHead = true;
            return block;
        }
        if (block.fit() != Block.Fit.WHOLE) {
            throw changed();
        }
        CsvScanner row = rowsOf(block);
        while (row.next()) {
            if (layout == null || (row.line() <= layout.headerLine() && !row.is(head.headerBytes()))) {
                throw changed();
            }
            if (row.line() >= layout.lastHeadLine()) {
                isPastHead = true;
                return row.nextRow() < block.to() ? block.startingAt(row.nextRow(), row.nextLine()) : null;
            }
        }
        return null;
    }

    private Block withoutFooter(Block block) {
        TableLayout layout = head.layout();
        int start = Math.max(block.from(), CsvBlocks.tailStart(block.bytes(), block.to(), head.dialect()));
        long line = block.line() + ByteSearch.countLineFeeds(block.bytes(), block.from(), start);
        List<Block> lastRows = lastRows(rowsOf(block.startingAt(start, line)), block);
        footer = layout == null ? List.of() : layout.footer(asText(lastRows));
        return footer.isEmpty()
                ? block
                : block.endingAt(lastRows.get(lastRows.size() - footer.size()).from());
    }

    /** What looks like a footer among these last lines of the input, of which the first may be cut. */
    List<SkippedRow> footerIn(byte[] lastLines) {
        TableLayout layout = head.layout();
        if (layout == null || !mayHaveFooter) {
            return List.of();
        }
        Block block = Block.copyOf(lastLines);
        int firstEnd = ByteSearch.indexOf(block.bytes(), 0, block.to(), '\n') + 1;
        List<SkippedRow> rows = new ArrayList<>();
        for (SkippedRow row : layout.footer(asText(lastRows(rowsOf(block.startingAt(firstEnd, FAR_LINE)), block)))) {
            rows.add(new SkippedRow(row.file(), 0, row.kind(), row.text()));
        }
        return rows;
    }

    private static List<Block> lastRows(CsvScanner row, Block block) {
        List<Block> rows = new ArrayList<>();
        while (row.next()) {
            rows.add(block.startingAt(row.rowStart(), row.line()).endingAt(row.nextRow()));
        }
        return rows.subList(Math.max(0, rows.size() - TableLayout.TAIL_ROWS), rows.size());
    }

    private List<TextRow> asText(List<Block> singleRows) {
        List<TextRow> rows = new ArrayList<>();
        for (Block single : singleRows) {
            CsvScanner row = rowsOf(single);
            row.next();
            rows.add(row.asText());
        }
        return rows;
    }

    private BraidException changed() {
        return new BraidException(
                ErrorCode.INPUT_UNREADABLE,
                "The header of '" + head.text().name() + "' changed after the job started.",
                "Run it again once the file is complete.");
    }
}
