package dev.braid.internal.excel;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.excel.read.WorkbookRecords;
import dev.braid.internal.excel.write.WorkbookWriter;
import dev.braid.internal.formats.csv.CsvOptions;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.write.Destination;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads and writes {@code .xlsx}. It takes {@code .xls} too, so as to say what such a file is. */
public final class ExcelPlugin implements FormatPlugin {
    @Override
    public List<String> extensions() {
        return List.of("xlsx", "xlsm", "xls");
    }

    @Override
    public List<String> sourceProperties() {
        return Stream.concat(Stream.of("SHEET"), CsvOptions.PROPERTIES.stream()).toList();
    }

    @Override
    public Records read(List<InputFile> files, Endpoint endpoint, Environment environment) {
        return new WorkbookRecords(files, endpoint, environment);
    }

    @Override
    public Writing prepare(String outputName, Endpoint endpoint, Environment environment) {
        String path = endpoint.property("PATH").orElse("").toLowerCase(Locale.ROOT);
        if (path.endsWith(".xls") || path.endsWith(".xlsm") || path.endsWith(".gz")) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "Excel would not open a workbook called " + outputName + ".",
                    "End the name in .xlsx.");
        }
        return new Writing() {
            @Override
            public SinkWriter start(Destination destination, List<Layout> layouts) {
                return new WorkbookWriter(destination, outputName, layouts, environment);
            }

            @Override
            public boolean isReport() {
                return true;
            }
        };
    }
}
