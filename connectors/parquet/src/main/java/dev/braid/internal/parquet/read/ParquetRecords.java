package dev.braid.internal.parquet.read;

import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.plugin.TableRecords;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** The rows of some Parquet files. */
public final class ParquetRecords extends TableRecords {
    private final List<FormatPlugin.InputFile> files;
    private final Environment environment;
    private final List<List<String>> headers = new ArrayList<>();

    public ParquetRecords(List<FormatPlugin.InputFile> files, Environment environment) {
        this.files = List.copyOf(files);
        this.environment = environment;
        for (FormatPlugin.InputFile file : files) {
            List<String> header = header(file, environment);
            headers.add(header);
            addFile(file.name(), header, environment);
        }
    }

    @Override
    public SourceReader read(int part, Selection selection) {
        return new ParquetReader(files.get(part), part, headers.get(part), places(part, selection), environment);
    }

    private static List<String> header(FormatPlugin.InputFile file, Environment environment) {
        environment.checkAllowed(file.path());
        try (FileChannel channel = FileChannel.open(file.path())) {
            return Footer.read(file.name(), channel, environment.limits()).columns().stream()
                    .map(Field::name)
                    .toList();
        } catch (IOException | RuntimeException e) {
            throw Footer.damaged("'" + file.name() + "'", e);
        }
    }
}
