package dev.braid.internal.bench.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Clients that send records to a server side by side. */
interface Senders {
    /** The options of a stream that reads what is sent to this address. */
    String streamOptions(String address);

    /** Sends about so many records, and returns how many, once the server or its broker has them. */
    long send(String address, int records) throws IOException, InterruptedException;

    /** Publishers at QoS 1 that do not wait for the broker's answers, so that a backlog builds up for the server. */
    record Mqtt(Broker broker, int connections, String protocolVersion) implements Senders {
        @Override
        public String streamOptions(String address) {
            return "DATASOURCE=`" + address + "/+`, PROTOCOLVERSION=`" + protocolVersion + "`";
        }

        @Override
        public long send(String address, int records) throws IOException, InterruptedException {
            int pairs = Math.max(1, records / connections / 2);
            inParallel(connections, () -> {
                try (Feed feed = new Feed(broker)) {
                    for (int number = 0; number < pairs; number++) {
                        feed.publishPair(address, number);
                    }
                    feed.finish();
                }
                return null;
            });
            return 2L * pairs * connections;
        }
    }

    /** Connections that are kept open, each of which waits for one request's answer before it sends the next. */
    record Http(int port, int connections, int recordsPerRequest) implements Senders {
        @Override
        public String streamOptions(String address) {
            return "TYPE=`httppush`, DATASOURCE=`/" + address + "`";
        }

        @Override
        public long send(String address, int records) throws IOException, InterruptedException {
            int requests = Math.max(1, records / connections / recordsPerRequest);
            inParallel(connections, () -> {
                try (Poster poster = new Poster(port, "/" + address)) {
                    for (int request = 0; request < requests; request++) {
                        poster.post(request * recordsPerRequest, recordsPerRequest);
                    }
                }
                return null;
            });
            return (long) requests * recordsPerRequest * connections;
        }
    }

    private static void inParallel(int count, Callable<?> client) throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<Future<?>> clients = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                clients.add(threads.submit(client));
            }
            for (Future<?> running : clients) {
                running.get();
            }
        } catch (ExecutionException e) {
            throw new IOException("A client failed.", e);
        } finally {
            threads.shutdownNow();
        }
    }
}
