package dev.braid.internal.excel.read;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The XML parser holds each text or tag whole, and cannot pass over one. So this refuses one that is past the limit. */
final class MeteredPart extends FilterInputStream {
    /** More than a cell's 32,767 characters can take, so a workbook that a spreadsheet wrote is never refused. */
    private static final int ALWAYS_ALLOWED = 1 << 20;

    private final String workbookName;
    private final Limits limits;
    private final long mostBytes;
    private long bytesOfToken;

    MeteredPart(InputStream part, String workbookName, Limits limits) {
        super(part);
        this.workbookName = workbookName;
        this.limits = limits;
        this.mostBytes = limits.getLong(Limit.RECORD_SIZE) + ALWAYS_ALLOWED;
    }

    void beginToken() {
        bytesOfToken = 0;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        bytesOfToken += count;
        if (bytesOfToken > mostBytes) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One text in '" + workbookName + "' is past " + limits.describe(Limit.RECORD_SIZE) + ".",
                    Limits.howToRaise(Limit.RECORD_SIZE));
        }
        return count;
    }
}
