package dev.braid.internal.html;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.write.Destination;
import java.util.List;

/** Writes {@code .html}. */
public final class HtmlPlugin implements FormatPlugin {
    /** A browser opens a page with this much of rows in about a second. */
    private static final long ROOM_BYTES = 16 << 20;

    @Override
    public List<String> extensions() {
        return List.of("html", "htm");
    }

    @Override
    public boolean isBinary() {
        return false;
    }

    @Override
    public boolean isWriteOnly() {
        return true;
    }

    @Override
    public Records read(List<InputFile> files, Endpoint endpoint, Environment environment) {
        throw new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "'" + files.get(0).name() + "' is named as HTML, which Braid writes but does not read.",
                "Open it in a spreadsheet program and save it as .xlsx or .csv, or set FORMAT if it holds something else.");
    }

    @Override
    public Writing prepare(String outputName, Endpoint endpoint, Environment environment) {
        return new Writing() {
            @Override
            public SinkWriter start(Destination destination, List<Layout> layouts) {
                return new PageWriter(destination, outputName, layouts, environment, ROOM_BYTES);
            }

            @Override
            public boolean readsOrigins() {
                return true;
            }

            @Override
            public boolean isReport() {
                return true;
            }
        };
    }
}
