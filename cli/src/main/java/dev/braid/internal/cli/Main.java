package dev.braid.internal.cli;

/** The process around {@link BraidCommand}. */
public final class Main {
    /** Queries and nested values are walked by recursion. Only what is used of a stack takes memory. */
    private static final long STACK_BYTES = 512L << 20;

    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.ofProcess();
        Runnable command = () -> System.exit(BraidCommand.execute(terminal, arguments));
        new Thread(null, command, "braid", STACK_BYTES).start();
    }
}
