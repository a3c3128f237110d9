package dev.braid.connector;

import java.nio.file.Path;
import java.util.List;

/** An output that has been checked, and not yet touched. */
public interface Sink {
    /** The local files that will be written. */
    List<Path> files();

    /** Creates or empties the output. There is one layout for each query that writes to it. */
    SinkWriter start(List<Layout> layouts);
}
