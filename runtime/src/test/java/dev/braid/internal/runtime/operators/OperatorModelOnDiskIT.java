package dev.braid.internal.runtime.operators;

import dev.braid.internal.runtime.harness.EngineStore;
import dev.braid.internal.runtime.harness.Store;
import java.util.List;

/** The same trials with the state on disk, which takes too long for a unit test. */
class OperatorModelOnDiskIT extends OperatorModelTest {
    @Override
    protected List<Store> stores() {
        return List.of(EngineStore.onHeap(), EngineStore.onDisk(), EngineStore.partlyOnDisk());
    }
}
