package dev.braid.internal.file.resume;

import dev.braid.connector.Prepared;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.tally.ReportWriter;
import dev.braid.internal.core.tally.Tally;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A format whose file makes sense only once it is complete, such as a workbook. Its rows are also kept in a log, which can
 * be cut back, and a job that goes on writes the file anew from there.
 */
public class LoggedWriter implements SinkWriter {
    private final SinkWriter format;
    private final DurableOutput log;
    private final Function<Mark, byte[]> saving;
    private long bytesToReplay;

    private LoggedWriter(SinkWriter format, DurableOutput log, long keptBytes, Function<Mark, byte[]> saving) {
        this.format = format;
        this.log = log;
        this.bytesToReplay = keptBytes;
        this.saving = saving;
    }

    /** The log has so many bytes from earlier runs. */
    public static SinkWriter of(SinkWriter format, DurableOutput log, long keptBytes, Function<Mark, byte[]> saving) {
        return format instanceof ReportWriter report
                ? new OfReport(report, log, keptBytes, saving)
                : new LoggedWriter(format, log, keptBytes, saving);
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        Parcel parcel = format.encode(query, rows);
        byte[] entry = StateWriter.bytesOf(out -> {
            out.writeLong(query);
            for (Row row : rows) {
                out.writeBoolean(true);
                out.writeRow(row);
            }
            out.writeBoolean(false);
        });
        return () -> {
            catchUp();
            log.write(entry, 0, entry.length);
            parcel.deliver();
        };
    }

    @Override
    public void flush() {
        catchUp();
        format.flush();
    }

    @Override
    public synchronized List<Refusal> takeRefusals() {
        return format.takeRefusals();
    }

    @Override
    public Prepared prepare(long epoch) {
        Supplier<Mark> mark = log.mark();
        return () -> saving.apply(mark.get());
    }

    @Override
    public void finish() {
        catchUp();
        format.finish();
    }

    @Override
    public void close() {
        format.close();
        log.close();
    }

    /** Not at the start, since a report must first be told what it is about. */
    final synchronized void catchUp() {
        if (bytesToReplay == 0) {
            return;
        }
        try (InputStream stream = Files.newInputStream(log.path())) {
            StateReader in = new StateReader(stream, bytesToReplay);
            bytesToReplay = 0;
            RowBuffer rows = new RowBuffer();
            while (!in.isAtEnd()) {
                int query = in.readInt();
                rows.clear();
                while (in.readBoolean()) {
                    rows.add(in.readRow());
                }
                format.encode(query, rows).deliver();
            }
        } catch (IOException e) {
            throw StateReader.damaged("'" + log.path() + "' cannot be read").causedBy(e);
        }
        // They were counted when these rows first came.
        List<Refusal> unused = format.takeRefusals();
    }

    private static final class OfReport extends LoggedWriter implements ReportWriter {
        private final ReportWriter report;

        OfReport(ReportWriter report, DurableOutput log, long keptBytes, Function<Mark, byte[]> saving) {
            super(report, log, keptBytes, saving);
            this.report = report;
        }

        @Override
        public void introduce(Plan plan, Step write) {
            report.introduce(plan, write);
        }

        @Override
        public void summarize(Tally tally) {
            catchUp();
            report.summarize(tally);
        }
    }
}
