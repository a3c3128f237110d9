package dev.braid.internal.formats.testing;

import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Has limits and collects warnings. */
public record QuietEnvironment(Limits limits, List<String> warnings) implements Environment {
    public QuietEnvironment(Limits limits) {
        this(limits, new ArrayList<>());
    }

    @Override
    public InputStream standardInput() {
        return InputStream.nullInputStream();
    }

    @Override
    public OutputStream standardOutput() {
        return OutputStream.nullOutputStream();
    }

    @Override
    public boolean outputIsTerminal() {
        return false;
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }
}
