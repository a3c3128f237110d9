package dev.braid.internal.flink.state;

import dev.braid.internal.flink.wire.VersionedSerializer;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** How a page is kept in RocksDB and in checkpoints. Its format also covers the entries that {@link Addresses} lays out. */
public final class PageSerializer extends VersionedSerializer<Page> {
    private static final long serialVersionUID = 1;

    @Override
    protected int format() {
        return 1;
    }

    @Override
    public Page createInstance() {
        return new Page(0);
    }

    @Override
    public Page copy(Page page) {
        return page.copy();
    }

    @Override
    public void serialize(Page page, DataOutputView out) throws IOException {
        out.writeInt(page.size);
        out.writeBoolean(page.isLeaf);
        out.writeLong(page.lastNumber);
        out.writeBoolean(page.hasTimer);
        out.writeLong(page.timer);
        for (int index = 0; index < page.size; index++) {
            writeBytes(page.addresses[index], 0, page.addresses[index].length, out);
            writeBytes(page.values[index], 0, page.values[index].length, out);
        }
    }

    @Override
    public Page deserialize(DataInputView in) throws IOException {
        int size = in.readInt();
        Page page = new Page(size + 2);
        page.isLeaf = in.readBoolean();
        page.lastNumber = in.readLong();
        page.hasTimer = in.readBoolean();
        page.timer = in.readLong();
        for (int index = 0; index < size; index++) {
            page.insert(index, readBytes(in), readBytes(in));
        }
        return page;
    }
}
