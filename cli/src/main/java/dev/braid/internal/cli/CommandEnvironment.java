package dev.braid.internal.cli;

import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import java.io.InputStream;
import java.io.OutputStream;

/** The environment of a job that is run from the command line. */
record CommandEnvironment(Terminal terminal, Limits limits) implements Environment {
    @Override
    public InputStream standardInput() {
        return terminal.input();
    }

    @Override
    public OutputStream standardOutput() {
        return terminal.output();
    }

    @Override
    public boolean outputIsTerminal() {
        return terminal.outputIsTerminal();
    }

    @Override
    public void warn(String warning) {
        terminal.tell("warning: " + warning);
    }
}
