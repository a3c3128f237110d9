package dev.braid.connector;

import java.io.InputStream;
import java.io.OutputStream;

/** What a job lends to its connectors. Any thread may call it. */
public interface Environment {
    Limits limits();

    InputStream standardInput();

    /** Unbuffered. A connector does not close it. */
    OutputStream standardOutput();

    /** Whether a person is reading standard output. */
    boolean outputIsTerminal();

    /** Adds a sentence to the warnings in the tally and the summary. */
    void warn(String warning);
}
