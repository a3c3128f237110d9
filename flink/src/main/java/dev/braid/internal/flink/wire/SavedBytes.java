package dev.braid.internal.flink.wire;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** An operator's own state, which is the same in all of its tasks. After a restore, each has what any one of them saved. */
public final class SavedBytes {
    private final ListState<byte[]> state;

    public SavedBytes(StateInitializationContext context, String name) throws Exception {
        this.state = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE));
    }

    public Optional<byte[]> get() throws Exception {
        Iterator<byte[]> copies = state.get().iterator();
        return copies.hasNext() ? Optional.of(copies.next()) : Optional.empty();
    }

    public void set(byte[] bytes) throws Exception {
        state.update(List.of(bytes));
    }
}
