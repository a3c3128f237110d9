package dev.braid.internal.basic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.send.MessageWriter;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.SendSettings;
import dev.braid.internal.formats.send.SendState;
import java.util.HexFormat;
import java.util.List;

/** Logs each message, or drops it. */
record LogSink(SendSettings sending, SendState state, Environment environment, boolean logs) implements Sink {
    static Sink open(Endpoint endpoint, Environment environment, boolean logs) {
        return new LogSink(SendSettings.of(endpoint, environment), new SendState(), environment, logs);
    }

    @Override
    public void recover(Recovery recovery) {
        state.recover(recovery);
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        return new MessageWriter(sending, layouts, List.of(), environment.clock(), this::send, state);
    }

    private void send(Outgoing message) {
        if (logs) {
            environment.log(oneLine(new String(message.payload(), UTF_8)));
        }
    }

    /** Spells out control characters, so that a value can neither forge a line of the log nor drive a terminal. */
    private static String oneLine(String text) {
        StringBuilder line = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character == '\n') {
                line.append("\\n");
            } else if (character != '\t' && Character.isISOControl(character)) {
                line.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                line.append(character);
            }
        }
        return line.toString();
    }
}
