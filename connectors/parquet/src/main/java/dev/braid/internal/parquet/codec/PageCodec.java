package dev.braid.internal.parquet.codec;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** The codecs that can be read and written. */
public enum PageCodec {
    NONE(CompressionCodec.UNCOMPRESSED),
    SNAPPY(CompressionCodec.SNAPPY),
    GZIP(CompressionCodec.GZIP),
    ZSTD(CompressionCodec.ZSTD),
    LZ4_RAW(CompressionCodec.LZ4_RAW);

    private final CompressionCodec id;

    PageCodec(CompressionCodec id) {
        this.id = id;
    }

    public static Optional<PageCodec> of(CompressionCodec id) {
        return Stream.of(values()).filter(codec -> codec.id == id).findFirst();
    }

    public CompressionCodec id() {
        return id;
    }

    public byte[] pack(byte[] page) throws IOException {
        return switch (this) {
            case NONE -> page;
            case SNAPPY -> pack(page, new SnappyCompressor());
            case ZSTD -> pack(page, new ZstdCompressor());
            case LZ4_RAW -> pack(page, new Lz4Compressor());
            case GZIP -> {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream gzip = new GZIPOutputStream(packed)) {
                    gzip.write(page);
                }
                yield packed.toByteArray();
            }
        };
    }

    /** Unpacks the bytes from an offset on, which must come to just this size. */
    public byte[] unpack(byte[] packed, int from, int size) throws IOException {
        byte[] page = new byte[size];
        int length = packed.length - from;
        if (size == 0) {
            return page;
        }
        int unpacked = switch (this) {
            case NONE -> new ByteArrayInputStream(packed, from, length).readNBytes(page, 0, size);
            case SNAPPY -> new SnappyDecompressor().decompress(packed, from, length, page, 0, size);
            case ZSTD -> new ZstdDecompressor().decompress(packed, from, length, page, 0, size);
            case LZ4_RAW -> new Lz4Decompressor().decompress(packed, from, length, page, 0, size);
            case GZIP -> {
                try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed, from, length))) {
                    yield gzip.readNBytes(page, 0, size);
                }
            }
        };
        if (unpacked != size) {
            throw new IOException("a page is shorter than its header says");
        }
        return page;
    }

    private static byte[] pack(byte[] page, Compressor compressor) {
        byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
        return Arrays.copyOf(packed, compressor.compress(page, 0, page.length, packed, 0, packed.length));
    }
}
