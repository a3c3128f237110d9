package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Random;

/**
 * Two shuffled records of the same transactions. Each book lacks 2% of them and repeats 1%, and the bank has a
 * different amount for 1%.
 */
enum Book {
    LEDGER("invoice"),
    BANK("payment");

    private static final long TRANSACTION_SEED = 4;
    private static final List<String> CURRENCIES = List.of("EUR", "USD", "GBP");

    private final String memo;

    Book(String memo) {
        this.memo = memo;
    }

    void write(int rows, Writer out) throws IOException {
        Random own = new Random(memo.hashCode());
        long[] entries = entries(rows, own);
        out.write("ref,amount,currency,memo\n");
        // Drawing each row from those not yet written shuffles them.
        for (int left = rows; left > 0; left--) {
            int drawn = own.nextInt(left);
            out.write(line(entries[drawn]));
            entries[drawn] = entries[left - 1];
        }
    }

    /** A shuffle needs every row at once, so each is packed into eight bytes. */
    private long[] entries(int rows, Random own) {
        // Both books replay the same transactions, so both must draw from this equally often.
        Random transactions = new Random(TRANSACTION_SEED);
        long[] entries = new long[rows];
        int count = 0;
        for (int reference = 1; count < rows; reference++) {
            int cents = 100 + transactions.nextInt(1_000_000);
            int percentile = transactions.nextInt(100);
            boolean missing = this == LEDGER ? percentile < 2 : percentile >= 98;
            if (missing) {
                continue;
            }
            if (this == BANK && percentile == 50) {
                cents += 1 + own.nextInt(500);
            }
            entries[count++] = pack(reference, cents);
            if (count < rows && own.nextInt(100) == 0) {
                // Some repeats differ, so that an engine which reports the wrong one of the two is caught.
                entries[count++] = pack(reference, own.nextBoolean() ? cents : cents + 100);
            }
        }
        return entries;
    }

    private static long pack(int reference, int cents) {
        return ((long) reference << Integer.SIZE) | cents;
    }

    private String line(long entry) {
        int reference = (int) (entry >>> Integer.SIZE);
        String amount = Digits.money((int) entry);
        String currency = CURRENCIES.get(reference % CURRENCIES.size());
        return "TX" + Digits.padded(reference, 9) + "," + amount + "," + currency + "," + memo + " " + reference % 9973
                + "\n";
    }
}
