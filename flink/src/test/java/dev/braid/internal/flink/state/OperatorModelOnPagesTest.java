package dev.braid.internal.flink.state;

import dev.braid.internal.runtime.harness.EngineStore;
import dev.braid.internal.runtime.harness.Store;
import dev.braid.internal.runtime.operators.OperatorModelTest;
import java.util.List;

/** The operator suite on the store that steps have on Flink. */
class OperatorModelOnPagesTest extends OperatorModelTest {
    @Override
    protected List<Store> stores() {
        return List.of(EngineStore.onHeap(), new PagedStore());
    }
}
