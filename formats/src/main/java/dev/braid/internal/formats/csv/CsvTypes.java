package dev.braid.internal.formats.csv;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.internal.formats.cells.CellOptions;
import dev.braid.internal.formats.cells.ColumnTypes;
import dev.braid.internal.formats.cells.Verdict;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import java.util.List;

/** Shows the first rows of some inputs to a {@link ColumnTypes}. */
final class CsvTypes {
    private final ColumnTypes types;

    CsvTypes(List<String> names) {
        types = new ColumnTypes(names);
    }

    /** Judges as many of an input's rows as could change anything. {@code columns} has the column of each cell. */
    void observe(CsvHead head, int[] columns, Limits limits) {
        if (!wantsMore(columns)) {
            return;
        }
        Input.Purpose purpose = head.text().isLive() ? Input.Purpose.GLANCE : Input.Purpose.LOOK;
        try (CsvFile file = new CsvFile(head, purpose, limits)) {
            for (Block block = file.next(); block != null && wantsMore(columns); block = file.next()) {
                observe(head, block, columns);
            }
        } catch (BraidException ignored) {
            // Reading proper reports it, after the rows that come before it.
        }
    }

    /** Judges a block's rows. Returns whether there was any. */
    boolean observe(CsvHead head, Block block, int[] columns) {
        if (block.fit() != Block.Fit.WHOLE) {
            return false;
        }
        CsvScanner row = new CsvScanner(block, head.dialect(), columns.length);
        StrayRows strays = new StrayRows(head, null);
        String file = head.text().name();
        boolean any = false;
        while (row.next()) {
            CsvScanner sound =
                    row.fault() == CsvScanner.Fault.INVALID_UTF8 && head.text().mayTurnToWindows() ? row.mended() : row;
            if (sound.fault() == CsvScanner.Fault.NONE && !strays.takes(sound)) {
                any = true;
                types.startRow(file, row.line());
                observeRow(sound, columns);
            }
        }
        return any;
    }

    List<Verdict> verdicts(CellOptions options, CsvDialect dialect) {
        return types.verdicts(options, (char) dialect.delimiter());
    }

    private void observeRow(CsvScanner row, int[] columns) {
        byte[] bytes = row.bytes();
        int count = row.cellCount();
        for (int cell = 0; cell < columns.length; cell++) {
            if (types.wantsMore(columns[cell])) {
                types.observe(
                        columns[cell], bytes, cell < count ? row.start(cell) : 0, cell < count ? row.end(cell) : 0);
            }
        }
    }

    private boolean wantsMore(int[] columns) {
        for (int column : columns) {
            if (types.wantsMore(column)) {
                return true;
            }
        }
        return false;
    }
}
