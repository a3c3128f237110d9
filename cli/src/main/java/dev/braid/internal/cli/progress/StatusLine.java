package dev.braid.internal.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.text.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A line that is redrawn in place, and gets out of the way of whatever else is written. Any thread may call it. */
public final class StatusLine {
    private static final String ERASE = "\r\u001b[K";

    // A line that wrapped could not be erased, so wrapping is off while it is drawn.
    private static final String WRAPPING_OFF = "\u001b[?7l";
    private static final String WRAPPING_ON = "\u001b[?7h";

    private final OutputStream screen;
    private boolean shown;
    private boolean atLineStart = true;

    public StatusLine(OutputStream screen) {
        this.screen = screen;
    }

    /** Everything else that goes to the same terminal must go through one of these. */
    public OutputStream sharedWith(OutputStream other) {
        return new FilterOutputStream(other) {
            @Override
            public void write(int oneByte) throws IOException {
                write(new byte[] {(byte) oneByte}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                writeInstead(other, bytes, offset, length);
            }
        };
    }

    /** It waits its turn while another line is half written. */
    synchronized void show(String text) {
        if (atLineStart) {
            send(ERASE + WRAPPING_OFF + Printable.of(text) + WRAPPING_ON);
            shown = true;
        }
    }

    synchronized void clear() {
        if (shown) {
            send(ERASE);
            shown = false;
        }
    }

    private synchronized void writeInstead(OutputStream other, byte[] bytes, int offset, int length)
            throws IOException {
        if (length > 0) {
            clear();
            other.write(bytes, offset, length);
            atLineStart = bytes[offset + length - 1] == '\n';
        }
    }

    private void send(String text) {
        try {
            screen.write(text.getBytes(UTF_8));
        } catch (IOException terminalHasGone) {
            // That is no reason to stop the job.
        }
    }
}
