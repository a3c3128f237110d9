package dev.braid.internal.formats.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Spoils journals and bookmarks at random. {@code -Dbraid.long=true} tries many more. */
class JournalFuzzTest {
    private static final long SEED = Long.getLong("braid.seed", 1);
    private static final int JOURNALS = Boolean.getBoolean("braid.long") ? 400 : 4;
    private static final int TRIALS = 60;
    private static final long MOST_BYTES = 2000;

    @TempDir
    Path folder;

    private final List<String> unread = new ArrayList<>();
    private int beforeLastFrame;
    private int refusals;
    private int cuts;

    @Test
    @Timeout(600)
    void aSpoiledJournalGivesItsOwnEntriesInOrderOrAClearError() throws IOException {
        Random random = new Random(SEED);
        for (int journal = 0; journal < JOURNALS; journal++) {
            byte[] bookmark = fill(random);
            Map<Path, byte[]> whole = new TreeMap<>();
            for (Path segment : JournalRun.segmentsIn(folder)) {
                whole.put(segment, Files.readAllBytes(segment));
            }
            for (int trial = 0; trial < TRIALS; trial++) {
                String label = "seed " + SEED + ", journal " + journal + ", trial " + trial;
                DurableFiles.remove(folder);
                for (Map.Entry<Path, byte[]> segment : whole.entrySet()) {
                    Files.createDirectories(segment.getKey().getParent());
                    Files.write(segment.getKey(), segment.getValue());
                }
                if (random.nextInt(10) == 0) {
                    readOrRefuse(spoil(bookmark, random), label);
                } else {
                    spoilASegment(random, bookmark, label);
                }
            }
            DurableFiles.remove(folder);
        }
        assertThat(refusals).isGreaterThan(JOURNALS);
        assertThat(cuts).isGreaterThan(JOURNALS);
    }

    private byte[] fill(Random random) {
        try (JournalRun run = new JournalRun(folder, MOST_BYTES)) {
            for (int frames = random.nextInt(5); frames > 0; frames--) {
                run.write(entries(random));
            }
            int taken = run.readAll().size();
            byte[] bookmark = run.bookmark();
            for (int frames = 1 + random.nextInt(10); frames > 0; frames--) {
                beforeLastFrame = run.acknowledged.size() - taken;
                run.write(entries(random));
            }
            unread.clear();
            unread.addAll(run.readAll());
            return bookmark;
        }
    }

    private void spoilASegment(Random random, byte[] bookmark, String label) throws IOException {
        List<Path> segments = JournalRun.segmentsIn(folder);
        int victim = random.nextInt(segments.size());
        byte[] before = Files.readAllBytes(segments.get(victim));
        byte[] after = spoil(before, random);
        Files.write(segments.get(victim), after);

        List<String> entries = readOrRefuse(bookmark, label);
        if (entries == null) {
            assertThat(segments.get(victim)).as(label).hasBinaryContent(after);
            return;
        }
        assertThat(entries).as(label).isEqualTo(unread.subList(0, entries.size()));
        cuts += entries.size() < unread.size() ? 1 : 0;
        if (victim < segments.size() - 1) {
            assertThat(entries).as(label).isEqualTo(unread);
        } else if (after.length == before.length) {
            // Only what looks like a crash may pass for one.
            assertThat(entries.size()).as(label).isGreaterThanOrEqualTo(beforeLastFrame);
        }
    }

    /** Null if it is refused. */
    private List<String> readOrRefuse(byte[] bookmark, String label) {
        try (JournalRun run = new JournalRun(folder, MOST_BYTES, bookmark)) {
            return run.readAll();
        } catch (BraidException e) {
            assertThat(e.code()).as(label).isIn(ErrorCode.STATE_DAMAGED, ErrorCode.STATE_MISMATCH);
            refusals++;
            return null;
        } catch (RuntimeException e) {
            throw new AssertionError(label, e);
        }
    }

    private static byte[] spoil(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(4)) {
            case 0 -> bytes[at] ^= (byte) (1 + random.nextInt(255));
            case 1 -> bytes = Arrays.copyOf(bytes, at);
            case 2 -> bytes = Arrays.copyOf(bytes, bytes.length + 1 + random.nextInt(100));
            default -> {
                // A write that left garbage, or a stale copy of the file's own bytes.
                bytes = Arrays.copyOf(bytes, at == 0 ? 1 : bytes.length + at);
                for (int index = random.nextInt(bytes.length); index < bytes.length; index++) {
                    bytes[index] = at % 2 == 0 ? (byte) random.nextInt() : whole[(index + at) % whole.length];
                }
            }
        }
        return bytes;
    }

    private static String[] entries(Random random) {
        return Stream.generate(() -> Long.toString(random.nextLong()).repeat(random.nextInt(4)))
                .limit(1 + random.nextInt(4))
                .toArray(String[]::new);
    }
}
