package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.send.Address;
import dev.braid.internal.formats.send.MessageWriter;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.SendSettings;
import dev.braid.internal.formats.send.SendState;
import dev.braid.internal.formats.send.Transport;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL that gets a request for each message. */
final class RestSink implements Sink {
    private static final Pattern SERVER = Pattern.compile("[^/?#]*//[^/?#]*");

    private final String name;
    private final Environment environment;
    private final SendSettings sending;
    private final String method;
    private final BodyType bodyType;

    /** The URL, and then each header's value. */
    private final List<Address> addresses = new ArrayList<>();

    private final List<String> headerNames = new ArrayList<>();
    private final Caller caller;
    private final Retries retries;
    private final SendState state = new SendState();

    RestSink(Endpoint endpoint, Environment environment, Retries.Delay delay) {
        this.environment = environment;
        name = endpoint.name();
        EndpointSettings settings = new EndpointSettings(endpoint);
        sending = SendSettings.of(endpoint, environment);
        method = settings.choice("METHOD", "POST", "PUT", "PATCH", "GET", "DELETE", "HEAD");
        bodyType = BodyType.given(settings).orElse(usualBodyType(method, sending.format()));

        Address url =
                Address.of(settings, "URL", settings.required("URL", "https://example.com/rows"), Address.Kind.URL);
        addresses.add(url);
        Requests.headers(settings).forEach((header, value) -> {
            headerNames.add(header);
            addresses.add(Address.of(settings, "HEADERS", value, Address.Kind.HEADER));
        });
        Matcher server = SERVER.matcher(url.fixedStart());
        caller = new Caller(
                settings,
                Requests.url(settings, !url.isFixed() && server.lookingAt() ? server.group() : url.fixedStart()),
                environment);
        retries = new Retries(settings, caller, delay);
    }

    @Override
    public void recover(Recovery recovery) {
        state.recover(recovery);
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        Transport transport = new RestTransport(name, caller, retries, this::request);
        return new MessageWriter(sending, layouts, addresses, environment.clock(), transport, state);
    }

    private static BodyType usualBodyType(String method, MessageFormat format) {
        if (method.equals("GET") || method.equals("HEAD")) {
            return BodyType.NONE;
        }
        return switch (format.kind()) {
            case JSON -> BodyType.JSON;
            case DELIMITED -> BodyType.TEXT;
            case BINARY, PROTOBUF -> BodyType.BINARY;
        };
    }

    private HttpRequest request(Outgoing message) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (int header = 0; header < headerNames.size(); header++) {
            headers.put(headerNames.get(header), message.addresses().get(header + 1));
        }
        try {
            return Requests.build(
                    method, new URI(message.addresses().get(0)), headers, bodyType, bodyType.encode(message.payload()));
        } catch (URISyntaxException e) {
            throw new ValueException("the URL is not valid: " + e.getReason().toLowerCase(Locale.ROOT));
        } catch (IllegalArgumentException mayShowASecret) {
            throw new ValueException("a header has a character that HTTP cannot carry");
        }
    }
}
