package dev.braid.internal.mqtt;

import dev.braid.connector.Endpoint;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Gives the jobs that read streams with the same properties one subscription, which ends with the last of them. */
final class SharedSubscriptions {
    private final Map<Map<String, String>, Subscription> open = new HashMap<>();

    synchronized Subscription join(Endpoint stream, Audience.Member member, Supplier<Subscription> create) {
        Subscription known = open.get(stream.properties());
        if (known != null && known.audience().add(member)) {
            return known;
        }
        Subscription created = create.get();
        created.audience().add(member);
        open.put(stream.properties(), created);
        created.start();
        return created;
    }

    void leave(Endpoint stream, Subscription subscription, Audience.Member member) {
        if (subscription.audience().removeAndHasMore(member)) {
            return;
        }
        synchronized (this) {
            open.remove(stream.properties(), subscription);
        }
        subscription.close();
    }
}
