package dev.braid.internal.flink.submit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.DispatcherRestEndpoint;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;

/** A mini cluster whose REST endpoint has no routes. They would slow its start, and let any user here run code in it. */
final class ClosedMiniCluster extends MiniCluster {
    ClosedMiniCluster(MiniClusterConfiguration layout) {
        super(layout);
    }

    @Override
    protected DispatcherResourceManagerComponentFactory createDispatcherResourceManagerComponentFactory() {
        RestEndpointFactory<DispatcherGateway> endpoints =
                (settings, dispatcher, resources, blobs, executor, metrics, election, onFatalError) -> {
                    RestHandlerConfiguration handlers = RestHandlerConfiguration.fromConfiguration(settings);
                    return new DispatcherRestEndpoint(
                            dispatcher,
                            settings,
                            handlers,
                            resources,
                            blobs,
                            executor,
                            metrics,
                            election,
                            RestEndpointFactory.createExecutionGraphCache(handlers),
                            onFatalError) {
                        @Override
                        protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
                                CompletableFuture<String> address) {
                            return new ArrayList<>();
                        }
                    };
                };
        return new DefaultDispatcherResourceManagerComponentFactory(
                DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
                StandaloneResourceManagerFactory.getInstance(),
                endpoints);
    }
}
