package dev.braid.internal.flink.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.key.Key;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pages in use, which are written back when another partition is chosen. So a run of rows of one key costs one write. */
final class PageCache {
    private static final int MOST_PAGES = 256;

    private final Backend backend;
    private final Map<Long, Page> loaded = new HashMap<>();
    private final Set<Long> changed = new HashSet<>();
    private Key partition = Key.EMPTY;
    private @Nullable Page root;
    private boolean rootIsStored;
    private boolean rootHasChanged;

    PageCache(Backend backend) {
        this.backend = backend;
    }

    Key partition() {
        return partition;
    }

    void choose(Key next) {
        if (!next.equals(partition)) {
            flush();
            partition = next;
        }
        backend.choose(partition);
    }

    /** Writes what has changed and forgets every page, since a checkpoint may share those that it has. */
    void flush() {
        if (rootHasChanged || !changed.isEmpty()) {
            backend.choose(partition);
        }
        if (!loaded.isEmpty()) {
            changed.forEach(number -> backend.write(number, requireNonNull(loaded.get(number))));
            changed.clear();
            loaded.clear();
        }
        if (root != null && rootHasChanged) {
            if (root.size > 0) {
                backend.write(SortedPages.ROOT, root);
            } else if (rootIsStored) {
                backend.delete(SortedPages.ROOT);
            }
        }
        root = null;
        rootHasChanged = false;
    }

    Page root() {
        if (root == null) {
            Page stored = backend.read(SortedPages.ROOT);
            rootIsStored = stored != null;
            root = stored != null ? stored : new Page(4);
        }
        return root;
    }

    Page get(long number) {
        if (number == SortedPages.ROOT) {
            return root();
        }
        Page page = loaded.get(number);
        if (page == null) {
            page = requireNonNull(backend.read(number));
            loaded.put(number, page);
        }
        return page;
    }

    /** Is called when no page is in use, so that a walk over a hot key does not gather all of its pages. */
    void trim() {
        if (loaded.size() > MOST_PAGES) {
            flush();
        }
    }

    void changed(long number) {
        if (number == SortedPages.ROOT) {
            rootHasChanged = true;
        } else {
            changed.add(number);
        }
    }

    void add(long number, Page page) {
        loaded.put(number, page);
        changed.add(number);
    }

    void delete(long number) {
        loaded.remove(number);
        changed.remove(number);
        backend.delete(number);
    }
}
