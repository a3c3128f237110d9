package dev.braid.internal.excel.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.braid.connector.Environment;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.plugin.Impostors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The zip archive of a workbook, from which no part can give more bytes than it declares. */
final class Archive implements AutoCloseable {
    private static final String WORKBOOK = "a workbook";
    private static final String SAVE_AGAIN = "Open it in a spreadsheet program, and save it as .xlsx.";
    private static final int COMPOUND_FILE = 0xE011CFD0;

    private final String name;
    private final ZipFile zip;
    private final Map<String, ZipEntry> entries = new HashMap<>();

    private volatile double shareOfPart;

    private Archive(String name, ZipFile zip) {
        this.name = name;
        this.zip = zip;
        zip.stream().forEach(entry -> entries.put(key(entry.getName()), entry));
    }

    static Archive open(FormatPlugin.InputFile file, Environment environment) throws IOException {
        environment.checkAllowed(file.path());
        requireZip(file);
        Archive archive = new Archive(file.name(), new ZipFile(file.path().toFile(), ISO_8859_1));
        try {
            archive.requireWithin(environment.limits());
            return archive;
        } catch (BraidException e) {
            archive.close();
            throw e;
        }
    }

    String name() {
        return name;
    }

    boolean has(String part) {
        return entries.containsKey(key(part));
    }

    /** Once it has been read to its end, the part has passed its checksum. */
    InputStream read(String part) throws IOException {
        ZipEntry entry = entries.get(key(part));
        if (entry == null) {
            throw new IOException("its part " + part + " is missing");
        }
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            private long count;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int read = super.read(target, offset, length);
                count += Math.max(read, 0);
                shareOfPart = (double) count / Math.max(1, entry.getSize());
                if (count > entry.getSize() || (read < 0 && getChecksum().getValue() != entry.getCrc())) {
                    throw new IOException("its part " + part + " does not match the archive's index");
                }
                return read;
            }
        };
    }

    /** From 0 to 1, how much has been read of the part that was read from last. Any thread may ask. */
    double shareOfPart() {
        return shareOfPart;
    }

    /** The error for an archive whose main part is not a workbook's. */
    BraidException notAWorkbook() {
        if (has("xl/workbook.bin")) {
            return Impostors.refusal(name, "an .xlsx workbook", "a binary .xlsb workbook", SAVE_AGAIN);
        }
        if (has("content.xml")) {
            return Impostors.refusal(name, "an .xlsx workbook", "an OpenDocument file", SAVE_AGAIN);
        }
        return Impostors.refusal(name, WORKBOOK, "a zip archive of something else", "Unpack it, and read its files.");
    }

    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException ignored) {
            // Nothing was written, so nothing can be lost.
        }
    }

    private void requireWithin(Limits limits) {
        long left = limits.getLong(Limit.WORKBOOK_SIZE);
        for (ZipEntry entry : entries.values()) {
            left -= Math.max(0, entry.getSize());
            if (left < 0) {
                throw new BraidException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Unpacked, '" + name + "' is past " + limits.describe(Limit.WORKBOOK_SIZE) + ".",
                        Limits.howToRaise(Limit.WORKBOOK_SIZE));
            }
        }
    }

    private static void requireZip(FormatPlugin.InputFile file) throws IOException {
        try (FileChannel channel = FileChannel.open(file.path())) {
            ByteBuffer start = ByteBuffer.allocate(Impostors.START_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            byte[] bytes = Arrays.copyOf(start.array(), Math.max(0, channel.read(start)));
            if (new String(bytes, ISO_8859_1).startsWith("PK\3\4")) {
                return;
            }
            if (start.getInt(0) != COMPOUND_FILE) {
                throw Impostors.refusal(file.name(), WORKBOOK, bytes);
            }
            throw isEncrypted(channel, start)
                    ? new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + file.name() + "' is protected by a password.",
                            "Open it in a spreadsheet program, and save a copy without the password.")
                    : new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "'" + file.name() + "' is in the old .xls format of Excel 97-2003.",
                            SAVE_AGAIN);
        }
    }

    /** Both kinds are compound files, whose header says in which sector the names of their streams start. */
    private static boolean isEncrypted(FileChannel channel, ByteBuffer header) throws IOException {
        int entryBytes = 128;
        long sector = Integer.toUnsignedLong(header.getInt(0x30));
        ByteBuffer directory = ByteBuffer.allocate(32 * entryBytes);
        channel.read(directory, (sector + 1) << (header.get(0x1E) & 0xF));
        for (int at = 0; at < directory.capacity(); at += entryBytes) {
            String stream = new String(directory.array(), at, entryBytes / 2, UTF_16LE);
            if (stream.startsWith("Encrypt") || stream.startsWith("\6DataSpaces")) {
                return true;
            }
        }
        return false;
    }

    private static String key(String part) {
        return part.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }
}
