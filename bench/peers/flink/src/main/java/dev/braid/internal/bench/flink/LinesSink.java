package dev.braid.internal.bench.flink;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;

/**
 * Writes a line for each row to one file, through a buffer. Flink's filesystem sink goes to the operating system
 * twice for every row of a local file, and the benchmark would measure that instead of Flink.
 */
final class LinesSink implements Sink<RowData> {
    private static final long serialVersionUID = 1;
    private static final int BUFFER_BYTES = 64 * 1024;

    private final String path;
    private final SerializationSchema<RowData> format;

    LinesSink(String path, SerializationSchema<RowData> format) {
        this.path = path;
        this.format = format;
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) throws IOException {
        if (context.getTaskInfo().getNumberOfParallelSubtasks() != 1) {
            throw new IOException("Only one task can write " + path + ". Give the sink a parallelism of 1.");
        }
        try {
            format.open(context.asSerializationSchemaInitializationContext());
        } catch (Exception e) {
            throw new IOException("Cannot set up the format of " + path, e);
        }
        return new LineWriter(format, new BufferedOutputStream(new FileOutputStream(path), BUFFER_BYTES));
    }

    private record LineWriter(SerializationSchema<RowData> format, OutputStream file) implements SinkWriter<RowData> {
        @Override
        public void write(RowData row, SinkWriter.Context context) throws IOException {
            file.write(format.serialize(row));
            file.write('\n');
        }

        @Override
        public void flush(boolean endOfInput) throws IOException {
            file.flush();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
