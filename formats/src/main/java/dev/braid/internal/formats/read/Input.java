package dev.braid.internal.formats.read;

import java.io.IOException;
import java.io.InputStream;

/** One file or stream of bytes. */
public interface Input {
    /** Why the bytes are wanted. Only {@link #READ} uses up an input that cannot be read again. */
    enum Purpose {
        READ,
        /** To look at the start, waiting for it if need be. */
        LOOK,
        /** To look at what has come. Where a live input would wait, it throws. */
        GLANCE
    }

    /** As the user wrote it. */
    String name();

    /** Whether bytes come over time, so that a reader must not wait to fill a buffer. */
    boolean isLive();

    /** The number of bytes, or -1 if it is not known. The input may have changed by the time that it is read. */
    long expectedSize();

    /** How many lines at the start are not read. */
    default long skippedLines() {
        return 0;
    }

    /** The bytes, from the first. */
    InputStream open(Purpose purpose) throws IOException;
}
