package dev.braid.internal.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.plugin.Impostors;
import dev.braid.internal.parquet.codec.PageCodec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** What the end of a file says of its columns and where their pages are. */
record Footer(
        List<Field> columns,
        List<RowGroup> rowGroups,
        @Nullable String writer) {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int END_BYTES = 8;

    /** A file of no bytes has no columns or rows. One that could not be read whole is refused now. */
    static Footer read(String name, FileChannel file, Limits limits) throws IOException {
        if (file.size() == 0) {
            return new Footer(List.of(), List.of(), null);
        }
        FileMetaData metadata = metadata(name, file);
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted(name);
        }
        for (RowGroup group : metadata.getRow_groups()) {
            group.getColumns().forEach(chunk -> requireReadable(name, chunk));
        }
        try {
            // A list or map takes two levels of the schema.
            Field root = Field.parse(metadata.getSchema().iterator(), 0, 2 * limits.get(Limit.NESTING));
            return new Footer(root.children(), metadata.getRow_groups(), metadata.getCreated_by());
        } catch (Field.TooDeep e) {
            throw new BraidException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "A column of '" + name + "' is past " + limits.describe(Limit.NESTING) + ".",
                            Limits.howToRaise(Limit.NESTING))
                    .causedBy(e);
        }
    }

    /** Words a failure to read. The libraries report bad bytes with all kinds of unchecked exception. */
    static BraidException damaged(String place, Exception cause) {
        if (cause instanceof BraidException worded) {
            return worded;
        }
        Throwable root = cause;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String detail = root instanceof IOException ? " (" + root.getMessage() + ")" : "";
        return new BraidException(
                        ErrorCode.INPUT_UNREADABLE,
                        "The Parquet file " + place + " is damaged or cut short" + detail + ".",
                        "If it is still being written, wait. Otherwise fetch it again.")
                .causedBy(cause);
    }

    private static FileMetaData metadata(String name, FileChannel file) throws IOException {
        long size = file.size();
        byte[] start = new Stretch(file, 0, size).readNBytes(Impostors.START_BYTES);
        if (new String(start, ISO_8859_1).startsWith(ENCRYPTED_MAGIC)) {
            throw encrypted(name);
        }
        if (!new String(start, ISO_8859_1).startsWith(MAGIC)) {
            throw Impostors.refusal(name, "Parquet", start);
        }
        byte[] end = new Stretch(file, Math.max(0, size - END_BYTES), size).readAllBytes();
        int length = ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (!new String(end, ISO_8859_1).endsWith(MAGIC) || length < 0 || length > size - END_BYTES) {
            throw new IOException("it has no footer");
        }
        return Util.readFileMetaData(
                new BufferedInputStream(new Stretch(file, size - END_BYTES - length, size - END_BYTES)));
    }

    private static void requireReadable(String name, ColumnChunk chunk) {
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "'" + name + "' only describes other Parquet files.",
                    "Read those instead.");
        }
        if (PageCodec.of(chunk.getMeta_data().getCodec()).isEmpty()) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "'" + name + "' is compressed with " + chunk.getMeta_data().getCodec()
                            + ", which Braid cannot unpack.",
                    "Write it again with snappy, zstd, gzip or lz4_raw.");
        }
    }

    private static BraidException encrypted(String name) {
        return new BraidException(
                ErrorCode.INPUT_UNREADABLE, "'" + name + "' is encrypted.", "Write a copy without encryption.");
    }
}
