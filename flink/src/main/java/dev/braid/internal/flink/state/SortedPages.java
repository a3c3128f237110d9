package dev.braid.internal.flink.state;

import org.jspecify.annotations.Nullable;

/**
 * A sorted map of bytes for each partition, since Flink's own map state has no order. It is a B+ tree whose pages are freed
 * only when they are empty, which suits rows that leave in about the order in which they came. Most keys need only the root.
 */
final class SortedPages {
    static final long ROOT = 0;

    /** Neither array may be changed. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Entry(byte[] address, byte[] value) {}

    private final PageCache pages;
    private long version;

    SortedPages(PageCache pages) {
        this.pages = pages;
    }

    /** Changes whenever an entry does. */
    long version() {
        return version;
    }

    /** One that is greater than any which this partition's entries have been given. */
    long nextNumber() {
        pages.changed(pages.root(), 0);
        return ++pages.root().lastNumber;
    }

    byte @Nullable [] get(byte[] address) {
        pages.trimWithinCall();
        Page page = pages.root();
        while (!page.isLeaf) {
            page = pages.get(page.child(page.childFor(address)));
        }
        int index = page.find(address);
        return index < 0 ? null : page.values[index];
    }

    @Nullable
    Entry first() {
        pages.trimWithinCall();
        Page page = pages.root();
        while (!page.isLeaf) {
            page = pages.get(page.child(0));
        }
        return page.size == 0 ? null : new Entry(page.addresses[0], page.values[0]);
    }

    /** The nearest entry that is above the address, or below it. */
    @Nullable
    Entry next(byte[] address, boolean above) {
        pages.trimWithinCall();
        return next(pages.root(), address, above ? 1 : -1);
    }

    void put(byte[] address, byte[] value) {
        pages.trimWithinCall();
        version++;
        Page root = pages.root();
        put(root, address, value);
        if (root.isTooFull()) {
            // The root keeps its number, so its entries move down.
            Page lower = new Page(0);
            lower.takeEntriesOf(root);
            Page inner = new Page(2);
            inner.isLeaf = false;
            root.takeEntriesOf(inner);
            adopt(root, 0, lower);
            adopt(root, 1, lower.split());
        }
    }

    void remove(byte[] address) {
        pages.trimWithinCall();
        version++;
        Page root = pages.root();
        remove(root, address);
        while (!root.isLeaf && root.size == 1) {
            long only = root.child(0);
            root.takeEntriesOf(pages.get(only));
            pages.changed(root, 0);
            pages.delete(only);
        }
    }

    private @Nullable Entry next(Page page, byte[] address, int direction) {
        if (page.isLeaf) {
            int found = page.find(address);
            int index = found >= 0 ? found + direction : -found - (direction > 0 ? 1 : 2);
            return index < 0 || index >= page.size ? null : new Entry(page.addresses[index], page.values[index]);
        }
        for (int index = page.childFor(address); index >= 0 && index < page.size; index += direction) {
            Entry entry = next(pages.get(page.child(index)), address, direction);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    private void put(Page page, byte[] address, byte[] value) {
        if (page.isLeaf) {
            long before = page.weight();
            int found = page.find(address);
            if (found >= 0) {
                page.replace(found, value);
            } else {
                page.insert(-found - 1, address, value);
            }
            pages.changed(page, page.weight() - before);
            return;
        }
        int index = page.childFor(address);
        Page child = pages.get(page.child(index));
        put(child, address, value);
        if (child.isTooFull()) {
            adopt(page, index + 1, child.split());
        }
    }

    private void adopt(Page parent, int index, Page child) {
        long number = nextNumber();
        parent.insertChild(index, child.addresses[0], number);
        pages.changed(parent, 0);
        pages.add(number, child);
    }

    private void remove(Page page, byte[] address) {
        int index;
        if (page.isLeaf) {
            index = page.find(address);
        } else {
            index = page.childFor(address);
            Page child = pages.get(page.child(index));
            remove(child, address);
            if (child.size > 0) {
                return;
            }
            pages.delete(page.child(index));
        }
        if (index >= 0) {
            long before = page.weight();
            page.remove(index);
            pages.changed(page, page.weight() - before);
        }
    }
}
