package dev.braid.internal.cli;

import dev.braid.connector.Limits;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.function.FunctionLibrary;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.Settings;
import java.util.ServiceLoader;

/**
 * Gets the SQL parser and the connectors ready on another core while the command line is being read. Each of the two takes
 * about a third of a small job's time.
 */
final class HeadStart extends Thread {
    private static final String SAMPLE =
            "CREATE STREAM a () WITH (TYPE='file'); SELECT a.x, y FROM a LEFT JOIN b ON a.x = b.x WITHIN 1s;";

    private HeadStart() {
        super("braid-head-start");
        setDaemon(true);
    }

    static HeadStart begin() {
        HeadStart thread = new HeadStart();
        thread.start();
        return thread;
    }

    @Override
    public void run() {
        ScriptParser.parse("", SAMPLE, Settings.LEFT_AS_WRITTEN, Limits.STANDARD);
        FunctionLibrary.scalar("=");
        ServiceLoader.load(SourceConnector.class).findFirst();
        ServiceLoader.load(SinkConnector.class).findFirst();
    }

    /** Two threads that initialize classes which refer to each other can deadlock, so the command waits for this one. */
    void finish() {
        try {
            join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
