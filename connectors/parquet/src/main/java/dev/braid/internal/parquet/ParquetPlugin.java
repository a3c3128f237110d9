package dev.braid.internal.parquet;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.parquet.codec.PageCodec;
import dev.braid.internal.parquet.read.ParquetRecords;
import dev.braid.internal.parquet.write.ParquetSinkWriter;
import java.util.List;
import java.util.Locale;

/** Reads and writes {@code .parquet}. */
public final class ParquetPlugin implements FormatPlugin {
    @Override
    public List<String> extensions() {
        return List.of("parquet");
    }

    @Override
    public List<String> sinkProperties() {
        return List.of("COMPRESSION");
    }

    @Override
    public Records read(List<InputFile> files, Endpoint endpoint, Environment environment) {
        return new ParquetRecords(files, environment);
    }

    @Override
    public Writing prepare(String outputName, Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        if (settings.text("PATH").orElse("").toLowerCase(Locale.ROOT).endsWith(".gz")) {
            throw settings.invalid("PATH", "cannot end in .gz for Parquet", "Set COMPRESSION=\"gzip\" instead.");
        }
        String name = settings.choice("COMPRESSION", "snappy", "zstd", "gzip", "lz4_raw", "none");
        PageCodec codec = PageCodec.valueOf(name.toUpperCase(Locale.ROOT));
        return (destination, layouts) -> new ParquetSinkWriter(destination, outputName, layouts, codec, environment);
    }
}
