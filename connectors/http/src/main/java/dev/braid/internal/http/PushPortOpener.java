package dev.braid.internal.http;

import dev.braid.connector.Commons;
import dev.braid.internal.core.connect.PushPort;
import java.net.InetSocketAddress;

/** Lets a server open its push port before any stream is read. */
public final class PushPortOpener implements PushPort.Opener {
    @Override
    public InetSocketAddress open(PushPort port, Commons commons) {
        return PushListeners.of(commons).at(port.address(), port).boundAddress();
    }
}
