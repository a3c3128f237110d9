package dev.braid.internal.formats.read;

import dev.braid.connector.Findings;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records that a list of inputs holds in one format. See {@link dev.braid.connector.Source}. */
public interface Records {
    Optional<List<String>> columns();

    List<Map<String, @Nullable Object>> sample();

    default Optional<Findings> findings() {
        return Optional.empty();
    }

    /** Reads the input with this index. */
    SourceReader read(int part, Selection selection);
}
