package dev.braid.internal.formats.send;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Limit;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.message.MessageFormat;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The properties that every sink of messages takes, checked. */
public final class SendSettings {
    public static final List<String> PROPERTIES = List.of(
            "SENDSINGLE",
            "OMITIFEMPTY",
            "FIELDS",
            "EXCLUDEFIELDS",
            "DATAFIELD",
            "DATATEMPLATE",
            "FORMAT",
            "DELIMITER",
            "SCHEMA",
            "BATCHSIZE",
            "LINGERINTERVAL");

    private final MessageFormat format;
    private final Reshaping reshaping;
    private final Optional<Boolean> sendsSingle;
    private final boolean omitsEmpty;
    private final int batchSize;
    private final Duration linger;
    private final int mostBatchBytes;

    private SendSettings(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        format = MessageFormat.of(endpoint, environment);
        reshaping = new Reshaping(settings);
        sendsSingle = settings.text("SENDSINGLE").map(given -> settings.flag("SENDSINGLE"));
        omitsEmpty = settings.flag("OMITIFEMPTY");
        batchSize = (int) settings.number("BATCHSIZE", 0, 0, 1_000_000);
        linger = settings.durationOrZero("LINGERINTERVAL");
        // Half, so that the row which passes the mark still leaves a message that Braid itself would take.
        mostBatchBytes = environment.limits().get(Limit.RECORD_SIZE) / 2;
        if ((isBinary() || isProtobuf()) && batches()) {
            throw settings.invalid(
                    batchSize > 0 ? "BATCHSIZE" : "LINGERINTERVAL",
                    "does not go with FORMAT=\"" + (isBinary() ? "binary" : "protobuf")
                            + "\", whose messages hold one row each",
                    "Remove one of the two.");
        }
    }

    public static SendSettings of(Endpoint endpoint, Environment environment) {
        return new SendSettings(endpoint, environment);
    }

    /** A connector's own properties, and then these. */
    public static List<String> propertiesAnd(String... own) {
        return Stream.concat(Stream.of(own), PROPERTIES.stream()).toList();
    }

    public MessageFormat format() {
        return format;
    }

    /** Whether records leave unreshaped: with no template, data field, or choice of fields. */
    public boolean keepsFields() {
        return reshaping.keepsFields();
    }

    /** Whether a payload is a template's text as it stands, as in any format but Protobuf. */
    public boolean sendsTemplateText() {
        return reshaping.endsInText() && !isProtobuf();
    }

    /** Whether each message of such a query is one row, and not a list of them. */
    public boolean sendsRowsAlone(Layout layout) {
        return takesRowsSingly(layout) && !batches();
    }

    /** Whether templates see one row at a time. */
    boolean takesRowsSingly(Layout layout) {
        return isBinary() || isProtobuf() || sendsSingle.orElse(!(layout instanceof Layout.Results));
    }

    private boolean isProtobuf() {
        return format.kind() == MessageFormat.Kind.PROTOBUF;
    }

    Reshaping reshaping() {
        return reshaping;
    }

    boolean omitsEmpty() {
        return omitsEmpty;
    }

    public boolean batches() {
        return batchSize > 0 || !linger.isZero();
    }

    boolean isFullBatch(int rows, long bytes) {
        return rows == batchSize || bytes >= mostBatchBytes;
    }

    /** Zero if rows wait for a full batch however long that takes. */
    Duration linger() {
        return linger;
    }

    /** Whether each message is a row's one value, as it stands. */
    public boolean isBinary() {
        return format.kind() == MessageFormat.Kind.BINARY && !reshaping.endsInText();
    }
}
