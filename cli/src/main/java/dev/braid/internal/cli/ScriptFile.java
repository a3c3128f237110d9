package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** Reads a script from a file. */
final class ScriptFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private ScriptFile() {}

    /** Where the script's relative paths start. One that comes through a pipe has no folder of its own. */
    static Path folderOf(String name, Path currentFolder) {
        Path path = currentFolder.resolve(name);
        return Files.isRegularFile(path) && !path.startsWith("/dev") ? requireNonNull(path.getParent()) : currentFolder;
    }

    static String read(String name, Path currentFolder, Limits limits) {
        int most = limits.get(Limit.SCRIPT_SIZE);
        try (InputStream in = Files.newInputStream(currentFolder.resolve(name))) {
            byte[] bytes = in.readNBytes(most + 1);
            if (bytes.length > most) {
                throw new BraidException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The script '" + name + "' is past " + limits.describe(Limit.SCRIPT_SIZE) + ".",
                        Limits.howToRaise(Limit.SCRIPT_SIZE));
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "The script '" + name + "' is not UTF-8 text.",
                            "Save it as UTF-8.")
                    .causedBy(e);
        } catch (IOException | InvalidPathException e) {
            throw unreadable(name, e).causedBy(e);
        }
    }

    private static BraidException unreadable(String name, Exception cause) {
        if (name.indexOf(' ') >= 0 && name.toLowerCase(Locale.ROOT).contains("select")) {
            return new BraidException(
                    ErrorCode.INPUT_NOT_FOUND, "That looks like SQL, not a file's name.", "Put -e before it.");
        }
        if (cause instanceof NoSuchFileException) {
            return new BraidException(
                    ErrorCode.INPUT_NOT_FOUND, "There is no script '" + name + "'.", "Check the path.");
        }
        String reason = cause instanceof AccessDeniedException ? "Permission denied" : cause.getMessage();
        return new BraidException(
                ErrorCode.INPUT_UNREADABLE,
                "The script '" + name + "' cannot be read: " + reason + ".",
                "Name a file of SQL.");
    }
}
