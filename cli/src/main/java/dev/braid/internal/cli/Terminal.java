package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a command sees of its process.
 *
 * @param variables the environment's
 * @param outputIsTerminal whether a person is reading {@code output}
 * @param whenInterrupted takes what to do on Ctrl-C, instead of ending at once
 */
public record Terminal(
        InputStream input,
        OutputStream output,
        PrintStream errors,
        Path folder,
        Function<String, @Nullable String> variables,
        boolean outputIsTerminal,
        Consumer<Runnable> whenInterrupted) {

    static Terminal ofProcess(Consumer<Runnable> whenInterrupted) {
        // Java 17 can tell only whether input and output both are a terminal, so the launcher says.
        String told = System.getProperty("braid.terminal");
        return new Terminal(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Path.of("").toAbsolutePath(),
                System::getenv,
                Boolean.parseBoolean(told),
                whenInterrupted);
    }

    /** Writes a line to standard error. */
    void tell(String line) {
        errors.println(printable(line));
    }

    /** Names and values come from users' files, and must not be able to send commands to a terminal. */
    static String printable(String line) {
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < line.length(); at++) {
            char character = line.charAt(at);
            if (Character.isISOControl(character) && character != '\t') {
                shown.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                shown.append(character);
            }
        }
        return shown.toString();
    }
}
