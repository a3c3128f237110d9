package dev.braid.internal.file.resume;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.util.Optional;
import java.util.function.Consumer;

/** The kinds of bytes that the file connector saves. A changed definition may be handed another kind's. */
public enum SavedKind {
    INPUT,
    FILES,
    FOLLOWED,
    TIMED,
    OUTPUT,
    ROLLING;

    private static final int VERSION = 1;

    public byte[] write(Consumer<StateWriter> contents) {
        return StateWriter.bytesOf(out -> {
            out.writeLong(VERSION);
            out.writeText(name());
            contents.accept(out);
        });
    }

    /** What was written, if it is of this kind. */
    public Optional<StateReader> read(byte[] saved) {
        StateReader in = new StateReader(saved);
        in.requireFormat(VERSION, "A file's saved place");
        return in.readText().equals(name()) ? Optional.of(in) : Optional.empty();
    }
}
