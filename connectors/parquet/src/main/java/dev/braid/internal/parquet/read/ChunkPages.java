package dev.braid.internal.parquet.read;

import dev.braid.internal.parquet.codec.PageCodec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group. Only the page in use is in memory. */
final class ChunkPages implements PageReader {
    private static final int LARGEST_PAGE = 1 << 30;

    private final InputStream input;
    private final PageCodec codec;
    private final long valueCount;
    private long valuesRead;
    private @Nullable PageHeader unusedHeader;

    ChunkPages(FileChannel file, ColumnMetaData chunk) {
        // Some writers leave a zero where there is no dictionary, and some understate the chunk's size.
        long dictionary = chunk.getDictionary_page_offset();
        long start = dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        input = new BufferedInputStream(new Stretch(file, start, Long.MAX_VALUE), 4096);
        codec = PageCodec.of(chunk.getCodec()).orElseThrow();
        valueCount = chunk.getNum_values();
    }

    @Override
    public long getTotalValueCount() {
        return valueCount;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(input);
            if (!header.isSetDictionary_page_header()) {
                unusedHeader = header;
                return null;
            }
            DictionaryPageHeader page = header.getDictionary_page_header();
            BytesInput content = unpack(body(header), 0, header, codec);
            if (page.getNum_values() > content.size() * Byte.SIZE) {
                throw new IOException("a dictionary is shorter than its header says");
            }
            return new DictionaryPage(content, page.getNum_values(), encoding(page.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable DataPage readPage() {
        try {
            while (valuesRead < valueCount) {
                PageHeader header = unusedHeader != null ? unusedHeader : Util.readPageHeader(input);
                unusedHeader = null;
                DataPage page = dataPage(header, body(header));
                if (page != null && page.getValueCount() > 0) {
                    valuesRead += page.getValueCount();
                    return page;
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable DataPage dataPage(PageHeader header, byte[] body) throws IOException {
        if (header.isSetData_page_header()) {
            DataPageHeader page = header.getData_page_header();
            return new DataPageV1(
                    unpack(body, 0, header, codec),
                    page.getNum_values(),
                    header.getUncompressed_page_size(),
                    null,
                    encoding(page.getRepetition_level_encoding()),
                    encoding(page.getDefinition_level_encoding()),
                    encoding(page.getEncoding()));
        }
        if (!header.isSetData_page_header_v2()) {
            return null;
        }
        // In the second version the levels come first, and are not compressed.
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitions = page.getRepetition_levels_byte_length();
        int definitions = page.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, definitions),
                encoding(page.getEncoding()),
                unpack(body, repetitions + definitions, header, page.isIs_compressed() ? codec : PageCodec.NONE),
                null);
    }

    private byte[] body(PageHeader header) throws IOException {
        byte[] body = input.readNBytes(header.getCompressed_page_size());
        if (body.length < header.getCompressed_page_size() || header.getUncompressed_page_size() > LARGEST_PAGE) {
            throw new IOException("a page is shorter than its header says");
        }
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page fails its checksum");
            }
        }
        return body;
    }

    private static BytesInput unpack(byte[] body, int from, PageHeader header, PageCodec codec) throws IOException {
        return BytesInput.from(codec.unpack(body, from, header.getUncompressed_page_size() - from));
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding named) {
        return Encoding.valueOf(named.name());
    }
}
