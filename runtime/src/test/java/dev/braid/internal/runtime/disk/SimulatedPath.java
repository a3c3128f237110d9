package dev.braid.internal.runtime.disk;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Arrays;

/** A path of a {@link SimulatedDisk}, which is spelled and compared as the machine's own paths are. */
record SimulatedPath(Path spelling, SimulatedDisk disk) implements InvocationHandler {
    static Path of(Path spelling, SimulatedDisk disk) {
        return (Path) Proxy.newProxyInstance(
                SimulatedPath.class.getClassLoader(), new Class<?>[] {Path.class}, new SimulatedPath(spelling, disk));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "getFileSystem" -> disk.fileSystem;
            case "toRealPath" -> proxy;
            case "toFile" -> throw new UnsupportedOperationException("it would lead to a real file");
            default -> {
                Object result = method.invoke(
                        spelling,
                        arguments == null
                                ? null
                                : Arrays.stream(arguments)
                                        .map(SimulatedPath::plain)
                                        .toArray());
                yield result instanceof Path path ? of(path, disk) : result;
            }
        };
    }

    private static Object plain(Object argument) {
        return argument instanceof Path && Proxy.isProxyClass(argument.getClass())
                ? ((SimulatedPath) Proxy.getInvocationHandler(argument)).spelling()
                : argument;
    }
}
