package dev.braid.internal.flink.sink;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Prepared;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.ReportWriter;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.remote.Blueprint;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A job whose real sinks can be made to fail in a chosen call. Its tasks must run in this process. */
record Faults(Plan plan) implements Blueprint {
    private static final List<Class<?>> WATCHED = List.of(Sink.class, SinkWriter.class, Prepared.class);
    private static final Set<String> ARMED = ConcurrentHashMap.newKeySet();

    /** The next call of that method of the sink, its writer or its part in a checkpoint throws, and does nothing else. */
    static void arm(String sink, String method) {
        ARMED.add(sink + " " + method);
    }

    static boolean haveAllStruck() {
        return ARMED.isEmpty();
    }

    static void disarm() {
        ARMED.clear();
    }

    @Override
    public Parts open(Environment environment) {
        List<SourceConnector> sources = ServiceLoader.load(SourceConnector.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        List<SinkConnector> sinks = ServiceLoader.load(SinkConnector.class).stream()
                .map(connector -> (SinkConnector) watch(SinkConnector.class, connector.get(), ""))
                .toList();
        return new Parts(plan, new Connectors(environment, sources, sinks), CustomCode.NONE);
    }

    private static Object watch(Class<?> kind, Object real, String sink) {
        InvocationHandler calls = (proxy, method, arguments) -> {
            if (ARMED.remove(sink + " " + method.getName())) {
                throw new IllegalStateException("the test fails '" + sink + "' in " + method.getName());
            }
            try {
                Object result = method.invoke(real, arguments);
                String name = arguments != null && arguments[0] instanceof Endpoint opened ? opened.name() : sink;
                return WATCHED.contains(method.getReturnType()) && !(result instanceof ReportWriter)
                        ? watch(method.getReturnType(), result, name)
                        : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, calls);
    }
}
