package dev.braid.internal.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.formats.text.ByteSearch;
import dev.braid.internal.formats.text.Encodings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An input as UTF-8 whose lines end with a line feed, however it was saved. One that is so already is not copied. */
public final class TextInput implements Input {
    private static final int SAMPLE_BYTES = 16 << 10;
    private static final int MOST_SAMPLE_BYTES = 1 << 20;

    private final Input saved;
    private final Charset charset;
    private final boolean isCertain;
    private final boolean isDoubtful;
    private final boolean returnsEndLines;

    private TextInput(Input saved, Charset charset, boolean isCertain, boolean isDoubtful, boolean returnsEndLines) {
        this.saved = saved;
        this.charset = charset;
        this.isCertain = isCertain;
        this.isDoubtful = isDoubtful;
        this.returnsEndLines = returnsEndLines;
    }

    /** Takes an input to be in this encoding, without a look at it. */
    public static TextInput assume(Input saved, Charset charset) {
        return new TextInput(saved, charset, true, false, false);
    }

    /** Looks at the input's start, which on live input means waiting for a line. {@code given} is the user's choice. */
    public static TextInput ofTable(Input saved, @Nullable Charset given) {
        return detect(saved, given, false);
    }

    /** As {@link #ofTable}; but JSON is never Windows-1252, and may have carriage returns between its tokens. */
    public static TextInput ofJson(Input saved, @Nullable Charset given) {
        return detect(saved, given, true);
    }

    private static TextInput detect(Input saved, @Nullable Charset given, boolean isJson) {
        byte[] sample = sample(saved);
        int size = sample.length - 1;
        Signatures.refuseBinary(saved.name(), sample, size);
        Charset marked = Encodings.marked(sample, size);
        // "UTF-16" leaves the byte order open.
        Charset stated = given == null || (given.equals(UTF_16) && marked != null) ? marked : given;
        int lineFeed = ByteSearch.wholeLinesEnd(sample, 0, size);
        boolean mayEndInMidCharacter = lineFeed > 0 && (saved.isLive() || size >= SAMPLE_BYTES);
        boolean isWindows =
                stated == null && !isJson && Encodings.isMostlyNotUtf8(sample, mayEndInMidCharacter ? lineFeed : size);
        Charset charset = stated != null ? stated : isWindows ? Encodings.windows1252() : UTF_8;
        boolean hasAsciiLineEnds = isWindows || charset.equals(UTF_8);
        byte[] text = hasAsciiLineEnds ? sample : new String(sample, 0, size, charset).getBytes(UTF_8);
        int length = hasAsciiLineEnds ? size : text.length;
        boolean returnsEndLines = !(isJson && ByteSearch.indexOf(text, 0, length, '\n') >= 0)
                // Live input may have stopped in the middle of a line end.
                && hasBareReturns(text, saved.isLive() ? Math.max(0, length - Integer.BYTES) : length, length);
        boolean isDoubtful = isWindows && Encodings.resemblesOtherScript(sample, size);
        return new TextInput(saved, charset, stated != null, isDoubtful, returnsEndLines);
    }

    /** The encoding as people know it. */
    public String encoding() {
        return Encodings.describe(charset);
    }

    public boolean isUtf8() {
        return charset.equals(UTF_8);
    }

    /** Whether it is read as UTF-8 only because its start is, so that later bytes may yet be Windows-1252. */
    public boolean mayTurnToWindows() {
        return isUtf8() && !isCertain;
    }

    /** Whether it is read as Windows-1252 but does not look like a western language. */
    public boolean isDoubtful() {
        return isDoubtful;
    }

    /** About so many of the last bytes, without reading the rest; none if the input cannot skip to them. */
    public byte[] tail(int count) {
        long size = saved.expectedSize();
        if (size < 0 || saved.isLive()) {
            return new byte[0];
        }
        try (InputStream stream = saved.open(Purpose.LOOK)) {
            // A wide character starts at a multiple of its width.
            stream.skipNBytes(Math.max(0, size - count) / Integer.BYTES * Integer.BYTES);
            return asText(stream).readNBytes(4 * count);
        } catch (IOException e) {
            // Reading proper reports it.
            return new byte[0];
        }
    }

    @Override
    public String name() {
        return saved.name();
    }

    @Override
    public boolean isLive() {
        return saved.isLive();
    }

    @Override
    public long expectedSize() {
        return isUtf8() ? saved.expectedSize() : -1;
    }

    @Override
    public long skippedLines() {
        return saved.skippedLines();
    }

    @Override
    public InputStream open(Purpose purpose) throws IOException {
        return asText(saved.open(purpose));
    }

    private InputStream asText(InputStream stream) {
        return isUtf8() && !returnsEndLines ? stream : new TranscodedStream(stream, charset, returnsEndLines);
    }

    /** The first bytes, with a line end among them if there is one near, and then a zero. */
    private static byte[] sample(Input input) {
        byte[] bytes = new byte[SAMPLE_BYTES];
        int size = 0;
        try (InputStream stream = input.open(Purpose.LOOK)) {
            boolean hasLine = false;
            while (!hasLine || (size < SAMPLE_BYTES && (!input.isLive() || stream.available() > 0))) {
                if (size == bytes.length && size < MOST_SAMPLE_BYTES) {
                    bytes = Arrays.copyOf(bytes, 4 * size);
                }
                int count = size < bytes.length ? stream.read(bytes, size, bytes.length - size) : -1;
                if (count < 0) {
                    break;
                }
                int from = Math.max(0, size - 1);
                size += count;
                hasLine = hasLine
                        || ByteSearch.indexOf(bytes, from, size, '\n') >= 0
                        || ByteSearch.indexOf(bytes, from, size - 1, '\r') >= 0;
            }
        } catch (IOException ignored) {
            // Reading proper reports it, after the records that come before it.
        }
        return Arrays.copyOf(bytes, size + 1);
    }

    /** Whether a good share of the lines end as on old Macs. Elsewhere, a stray carriage return is part of its value. */
    private static boolean hasBareReturns(byte[] text, int to, int size) {
        String units = new String(text, 0, size, ISO_8859_1);
        int first = units.indexOf('\r');
        while (first >= 0 && first + 1 < size && text[first + 1] == '\n') {
            first = units.indexOf('\r', first + 1);
        }
        if (first < 0) {
            return false;
        }
        int returns = 0;
        int lineFeeds = 0;
        boolean quoted = false;
        for (int at = 0; at < to; at++) {
            quoted ^= text[at] == '"';
            if (!quoted && text[at] == '\n') {
                lineFeeds++;
            } else if (!quoted && text[at] == '\r' && (at + 1 < size ? text[at + 1] != '\n' : lineFeeds == 0)) {
                returns++;
            }
        }
        return returns > 0 && 2 * returns >= lineFeeds;
    }
}
