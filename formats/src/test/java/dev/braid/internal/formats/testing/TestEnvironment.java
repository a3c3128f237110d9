package dev.braid.internal.formats.testing;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Commons;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An environment with a clock that is moved by hand, which keeps whatever it is told. */
public class TestEnvironment implements Environment {
    public final List<String> warnings = new CopyOnWriteArrayList<>();
    public final List<String> notices = new CopyOnWriteArrayList<>();
    public final List<String> logged = new CopyOnWriteArrayList<>();

    /** Each report in turn, with "" for the end of a trouble. */
    public final BlockingQueue<String> troubles = new LinkedBlockingQueue<>();

    public Limits limits = Limits.STANDARD;
    public Commons commons = new Commons();
    public Predicate<Path> allowed = path -> true;

    private volatile Instant now = Instant.EPOCH;

    public static TestEnvironment with(Limits limits) {
        TestEnvironment environment = new TestEnvironment();
        environment.limits = limits;
        return environment;
    }

    /** The properties are names and values in turn. */
    public static Endpoint endpoint(String name, Path folder, String... properties) {
        Map<String, String> given = new HashMap<>();
        for (int index = 0; index < properties.length; index += 2) {
            given.put(properties[index], properties[index + 1]);
        }
        return new Endpoint(name, "test", given, folder);
    }

    public synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    @Override
    public Clock clock() {
        InstantSource source = () -> now;
        return source.withZone(ZoneOffset.UTC);
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public Commons commons() {
        return commons;
    }

    @Override
    public InputStream standardInput() {
        return InputStream.nullInputStream();
    }

    @Override
    public OutputStream standardOutput() {
        return OutputStream.nullOutputStream();
    }

    @Override
    public boolean outputIsTerminal() {
        return false;
    }

    @Override
    public void notice(String notice) {
        notices.add(notice);
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }

    @Override
    public void checkAllowed(Path path) {
        if (!allowed.test(path)) {
            throw new BraidException(ErrorCode.INVALID_PROPERTY, "'" + path.getFileName() + "' is out of bounds.", "");
        }
    }

    @Override
    public void reportTrouble(String endpointName, @Nullable String trouble) {
        troubles.add(requireNonNullElse(trouble, ""));
    }

    @Override
    public void log(String message) {
        logged.add(message);
    }
}
