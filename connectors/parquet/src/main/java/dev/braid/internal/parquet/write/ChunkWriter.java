package dev.braid.internal.parquet.write;

import dev.braid.internal.formats.plugin.DestinationStream;
import dev.braid.internal.parquet.codec.PageCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Keeps the pages of one column, compressed, until their row group is written. */
final class ChunkWriter implements PageWriter {
    private static final int LONGEST_BOUND = 256;

    private final ColumnDescriptor column;
    private final Type storage;
    private final PageCodec codec;
    private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private final Set<org.apache.parquet.format.Encoding> encodings = new LinkedHashSet<>();
    private final Statistics<?> bounds;
    private long valueCount;
    private long unpackedBytes;

    ChunkWriter(ColumnDescriptor column, Type storage, PageCodec codec) {
        this.column = column;
        this.storage = storage;
        this.codec = codec;
        this.bounds = Statistics.createStats(column.getPrimitiveType());
    }

    @Override
    public void writePage(
            BytesInput content,
            int values,
            int rows,
            Statistics<?> statistics,
            SizeStatistics sizes,
            GeospatialStatistics shapes,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(content, values, rows, statistics, repetitions, definitions, encoding);
    }

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // The interface requires it.
    public void writePage(
            BytesInput content,
            int values,
            Statistics<?> statistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(content, values, 0, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePage(
            BytesInput content,
            int values,
            int rows,
            Statistics<?> statistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        DataPageHeader page = new DataPageHeader(values, use(encoding), use(definitions), use(repetitions));
        add(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(page), content, pages);
        valueCount += values;
        bounds.mergeStatistics(statistics);
    }

    @Override
    public void writePageV2(
            int rows,
            int nulls,
            int values,
            BytesInput repetitions,
            BytesInput definitions,
            Encoding encoding,
            BytesInput content,
            Statistics<?> statistics) {
        throw new IllegalStateException("pages are of the first version, which every reader takes");
    }

    @Override
    public void writeDictionaryPage(DictionaryPage content) throws IOException {
        DictionaryPageHeader page = new DictionaryPageHeader(content.getDictionarySize(), use(content.getEncoding()));
        add(
                new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(page),
                content.getBytes(),
                dictionary);
    }

    @Override
    public long getMemSize() {
        return pages.size();
    }

    @Override
    public long allocatedSize() {
        return pages.size();
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + " " + pages.size() + " bytes";
    }

    /** Writes the pages, and returns their entry for the footer. */
    ColumnChunk writeTo(DestinationStream file) throws IOException {
        long start = file.position();
        dictionary.writeTo(file);
        pages.writeTo(file);
        ColumnMetaData metadata = new ColumnMetaData(
                storage,
                List.copyOf(encodings),
                List.of(column.getPath()),
                codec.id(),
                valueCount,
                unpackedBytes,
                file.position() - start,
                start + dictionary.size());
        if (dictionary.size() > 0) {
            metadata.setDictionary_page_offset(start);
        }
        return new ColumnChunk(0).setMeta_data(metadata.setStatistics(statistics()));
    }

    /** Long decimals have no bounds, since the encoders, which see only their bytes, do not order them as numbers. */
    private org.apache.parquet.format.Statistics statistics() {
        org.apache.parquet.format.Statistics statistics = new org.apache.parquet.format.Statistics();
        if (bounds.hasNonNullValue() && storage != Type.FIXED_LEN_BYTE_ARRAY && bounds.isSmallerThan(LONGEST_BOUND)) {
            statistics.setMin_value(bounds.getMinBytes()).setMax_value(bounds.getMaxBytes());
        }
        return statistics.setNull_count(bounds.getNumNulls());
    }

    private void add(PageHeader header, BytesInput content, ByteArrayOutputStream target) throws IOException {
        ByteArrayOutputStream unpacked = new ByteArrayOutputStream(Math.toIntExact(content.size()));
        content.writeAllTo(unpacked);
        byte[] packed = codec.pack(unpacked.toByteArray());
        CRC32 checksum = new CRC32();
        checksum.update(packed);
        header.setUncompressed_page_size(unpacked.size())
                .setCompressed_page_size(packed.length)
                .setCrc((int) checksum.getValue());
        int before = target.size();
        Util.writePageHeader(header, target);
        unpackedBytes += (long) target.size() - before + unpacked.size();
        target.writeBytes(packed);
    }

    private org.apache.parquet.format.Encoding use(Encoding encoding) {
        org.apache.parquet.format.Encoding named = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(named);
        return named;
    }
}
