package dev.braid.internal.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Random;

/** Orders, and a table of 100,000 customers that lacks the account of one order in twenty. */
final class Shop {
    private static final int CUSTOMERS = 100_000;
    private static final int FIRST_ACCOUNT = 1_000_001;
    private static final int ORDERS_PER_MILLISECOND = 10;
    private static final long ORDER_SEED = 2;
    private static final long CUSTOMER_SEED = 3;

    private static final List<String> ITEMS =
            List.of("Jam", "Butter", "Bread", "Maple syrup", "Porridge", "Rice", "Cheese", "Pears");
    private static final List<String> GIVEN_NAMES =
            List.of("Ana", "Bao", "Cleo", "Dev", "Emre", "Freya", "Gil", "Hugo", "Ida", "Joy");
    private static final List<String> FAMILY_NAMES =
            List.of("Mensah", "Kovac", "Costa", "Suzuki", "Lund", "Nasser", "Dubois", "Patel");
    private static final List<String> STREETS =
            List.of("Kiln Lane", "Bell Street", "Orchard Road", "Lime Avenue", "Chapel Walk");
    private static final List<String> TOWNS =
            List.of("Oakdale", "Riverbridge", "Newbury", "Elmwood", "Westgate", "Kingsley");

    private Shop() {}

    static void writeOrders(int records, Writer out) throws IOException {
        Random random = new Random(ORDER_SEED);
        for (int order = 0; order < records; order++) {
            boolean stranger = random.nextInt(20) == 0;
            int account = FIRST_ACCOUNT + random.nextInt(CUSTOMERS) + (stranger ? CUSTOMERS : 0);
            String item = pick(ITEMS, random);
            String amount = Digits.shortest(100 + 10 * random.nextInt(490));
            long millis = Fleet.START_MILLIS + order / ORDERS_PER_MILLISECOND;
            out.write("{\"order_id\":" + (order + 1) + ",\"account_id\":" + account + ",\"item\":\"" + item
                    + "\",\"amount\":" + amount + ",\"ts\":" + millis + "}\n");
        }
    }

    /** Writes no more customers than there are orders, so that a small run has only small files. */
    static void writeCustomers(int records, Writer out) throws IOException {
        Random random = new Random(CUSTOMER_SEED);
        out.write("account_id,name,address\n");
        for (int customer = 0; customer < Math.min(CUSTOMERS, records); customer++) {
            String name = pick(GIVEN_NAMES, random) + " " + pick(FAMILY_NAMES, random);
            String address = (1 + random.nextInt(999)) + " " + pick(STREETS, random) + ", " + pick(TOWNS, random);
            out.write((FIRST_ACCOUNT + customer) + "," + name + ",\"" + address + "\"\n");
        }
    }

    private static String pick(List<String> words, Random random) {
        return words.get(random.nextInt(words.size()));
    }
}
