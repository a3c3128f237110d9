package dev.braid.internal.profile;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys of a column, one for each record, as hashes so wide that two keys all but never share one. */
final class KeyHashes {
    private static final long NO_KEY = 0;
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int PROBES = 256;

    private long[] byRecord = new long[16];
    private int records;
    private long @Nullable [] sorted;

    /** Records that are passed over have no key. The spelling is one that all equal keys have. */
    void set(int record, @Nullable String spelling) {
        if (spelling != null) {
            long hash = spelling.length();
            for (int at = 0; at < spelling.length(); at++) {
                hash = mix(hash, spelling.charAt(at));
            }
            put(record, hash);
        }
    }

    /** The keys that are made of this one's and the other's. */
    KeyHashes with(KeyHashes other) {
        KeyHashes both = new KeyHashes();
        for (int record = 0; record < Math.min(records, other.records); record++) {
            if (byRecord[record] != NO_KEY && other.byRecord[record] != NO_KEY) {
                both.put(record, mix(mix(0, byRecord[record]), other.byRecord[record]));
            }
        }
        return both;
    }

    int distinct() {
        long[] keys = sorted();
        int distinct = 0;
        for (int at = 0; at < keys.length; at++) {
            distinct += at == 0 || keys[at] != keys[at - 1] ? 1 : 0;
        }
        return distinct;
    }

    /** How many records have a key that the other has too. */
    int recordsFoundIn(KeyHashes other) {
        long[] theirs = other.sorted();
        int found = 0;
        int at = 0;
        for (long key : sorted()) {
            while (at < theirs.length && theirs[at] < key) {
                at++;
            }
            found += at < theirs.length && theirs[at] == key ? 1 : 0;
        }
        return found;
    }

    /** Whether any of a few keys, spread evenly over these, is among the other's. It is far quicker than counting. */
    boolean touches(KeyHashes other) {
        long[] keys = sorted();
        for (int at = 0; at < keys.length; at += Math.max(1, keys.length / PROBES)) {
            if (Arrays.binarySearch(other.sorted(), keys[at]) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void put(int record, long hash) {
        if (record >= byRecord.length) {
            byRecord = Arrays.copyOf(byRecord, Math.max(record + 1, 2 * byRecord.length));
        }
        byRecord[record] = hash == NO_KEY ? 1 : hash;
        records = record + 1;
    }

    private synchronized long[] sorted() {
        if (sorted == null) {
            sorted = Arrays.stream(byRecord, 0, records)
                    .filter(hash -> hash != NO_KEY)
                    .sorted()
                    .toArray();
        }
        return sorted;
    }

    private static long mix(long hash, long more) {
        long mixed = (hash ^ more) * MIXER;
        return mixed ^ (mixed >>> 29);
    }
}
