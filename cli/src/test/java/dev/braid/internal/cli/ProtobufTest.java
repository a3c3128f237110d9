package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import com.google.protobuf.TimestampProto;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufTest {
    private static final String ORDER = "FORMAT='protobuf', SCHEMA='shop.desc#Order'";

    private static final String PLACES = """
            name: "places.proto" package: "geo" syntax: "proto2"
            message_type {
              name: "Place"
              field { name: "city" number: 1 type: TYPE_STRING label: LABEL_REQUIRED }
              field { name: "floor" number: 2 type: TYPE_UINT32 label: LABEL_OPTIONAL }
            }
            """;

    private static final String SHOP = """
            name: "shop.proto" package: "shop" syntax: "proto3"
            dependency: "places.proto" dependency: "google/protobuf/timestamp.proto"
            enum_type { name: "State" value { name: "NEW" number: 0 } value { name: "PAID" number: 1 } }
            message_type {
              name: "Order"
              field { name: "id" number: 1 type: TYPE_UINT64 }
              field { name: "cents" number: 2 type: TYPE_SINT64 }
              field { name: "state" number: 3 type: TYPE_ENUM type_name: ".shop.State" }
              field { name: "weight" number: 4 type: TYPE_FLOAT }
              field { name: "seal" number: 5 type: TYPE_BYTES }
              field { name: "tags" number: 6 type: TYPE_STRING label: LABEL_REPEATED }
              field { name: "stock" number: 7 type: TYPE_MESSAGE type_name: ".shop.Order.StockEntry" label: LABEL_REPEATED }
              field { name: "place" number: 8 type: TYPE_MESSAGE type_name: ".geo.Place" }
              field { name: "at" number: 9 type: TYPE_MESSAGE type_name: ".google.protobuf.Timestamp" }
              field { name: "card" number: 10 type: TYPE_STRING oneof_index: 0 }
              field { name: "cash" number: 11 type: TYPE_BOOL oneof_index: 0 }
              field { name: "rank" number: 12 type: TYPE_INT32 oneof_index: 1 proto3_optional: true }
              oneof_decl { name: "payment" }
              oneof_decl { name: "_rank" }
              nested_type {
                name: "StockEntry" options { map_entry: true }
                field { name: "key" number: 1 type: TYPE_INT32 }
                field { name: "value" number: 2 type: TYPE_DOUBLE }
              }
            }
            """;

    private static final String FULL_MESSAGE = """
            id: 18446744073709551615 cents: -9007199254740993 state: PAID weight: 0.1 seal: "\\377\\000"
            tags: "é" tags: "" stock { key: -7 value: nan } place { city: "Oslo" floor: 4294967295 }
            at { seconds: 1700000000 nanos: 5 } cash: false rank: 0
            """;

    private static final String FULL_ROW = """
            {"id":18446744073709551615,"cents":-9007199254740993,"state":"PAID","weight":0.1,"seal":"/wA=",\
            "tags":["é",""],"stock":{"-7":"NaN"},"place":{"city":"Oslo","floor":4294967295},\
            "at":"2023-11-14T22:13:20.000000005Z","card":null,"cash":false,"rank":0}""";

    @TempDir
    Path folder;

    private Descriptor order;

    @BeforeEach
    void writeSchema() throws Exception {
        FileDescriptorProto places = TextFormat.parse(PLACES, FileDescriptorProto.class);
        FileDescriptorProto shop = TextFormat.parse(SHOP, FileDescriptorProto.class);
        FileDescriptor[] imports = {
            FileDescriptor.buildFrom(places, new FileDescriptor[0]), TimestampProto.getDescriptor()
        };
        order = FileDescriptor.buildFrom(shop, imports).findMessageTypeByName("Order");
        Files.write(
                folder.resolve("shop.desc"),
                FileDescriptorSet.newBuilder()
                        .addFile(shop)
                        .addFile(places)
                        .build()
                        .toByteArray());
        Files.write(
                folder.resolve("alone.desc"),
                FileDescriptorSet.newBuilder().addFile(shop).build().toByteArray());
        Files.writeString(folder.resolve("shop.proto"), "syntax = \"proto3\";\nmessage Order {}\n");
    }

    @Test
    void everyKindOfFieldIsReadExactlyAndUnsetOnesByPresence() throws IOException {
        write(delimited(FULL_MESSAGE), delimited(""));

        assertThat(run("SELECT * FROM 'in.bin' WITH (" + ORDER + ")").rows()).containsExactly(FULL_ROW, """
                        {"id":0,"cents":0,"state":"NEW","weight":0,"seal":"","tags":[],"stock":{},"place":null,\
                        "at":null,"card":null,"cash":null,"rank":null}""");
    }

    @Test
    void aCopyByWayOfATopicHasTheSameBytes() throws IOException {
        write(delimited(FULL_MESSAGE), delimited("state: 7 tags: '" + "x".repeat(300) + "'"), delimited(""));

        Run run = run("""
                CREATE SINK topic WITH (TYPE='memory', TOPIC='t', %1$s);
                CREATE STREAM back () WITH (TYPE='memory', DATASOURCE='t', %1$s);
                CREATE SINK out WITH (PATH='out.bin', %1$s);
                INSERT INTO topic SELECT * FROM 'in.bin' WITH (%1$s);
                INSERT INTO out SELECT * FROM back;
                """.formatted(ORDER));

        assertThat(run.status()).as(run.errors()).isZero();
        assertThat(folder.resolve("out.bin")).hasSameBinaryContentAs(folder.resolve("in.bin"));
    }

    @Test
    void aMessageIsFetchedAndPostedOverHttp() throws IOException {
        byte[] message =
                TextFormat.parse("seconds: 300 nanos: 255", Timestamp.class).toByteArray();
        Files.write(
                folder.resolve("time.desc"),
                FileDescriptorSet.newBuilder()
                        .addFile(TimestampProto.getDescriptor().toProto())
                        .build()
                        .toByteArray());
        List<byte[]> posted = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestMethod().equals("POST")) {
                    posted.add(exchange.getRequestBody().readAllBytes());
                }
                exchange.sendResponseHeaders(200, message.length);
                exchange.getResponseBody().write(message);
            }
        });
        server.start();
        try {
            Run run = run("""
                    CREATE TABLE times () WITH (TYPE='httppull', METHOD='GET', %1$s);
                    CREATE SINK out WITH (TYPE='rest', %1$s);
                    INSERT INTO out SELECT * FROM times;
                    """.formatted("URL='http://127.0.0.1:"
                    + server.getAddress().getPort() + "/', FORMAT='protobuf', SCHEMA='time.desc#Timestamp'"));

            assertThat(posted).as(run.errors()).containsExactly(message);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void jsonAndARulesRowsBecomeTheSameMessage() throws IOException {
        assertThat(encode(FULL_ROW).status()).isZero();
        new RuleRun(folder)
                .stream("s", FULL_ROW)
                        .actions(
                                "[{'file': {'path': 'rule.bin', 'format': 'protobuf', 'schema': 'shop.desc#shop.Order'}}]")
                        .run("SELECT * FROM s");

        assertThat(folder.resolve("out.bin")).hasBinaryContent(delimited(FULL_MESSAGE));
        assertThat(folder.resolve("rule.bin")).hasBinaryContent(delimited(FULL_MESSAGE));
    }

    @Test
    void aTimestampServesAsEventTime() throws IOException {
        write(
                delimited("id: 1 at { seconds: 1 }"),
                delimited("id: 2 at { seconds: 4 }"),
                delimited("id: 3 at { seconds: 10 }"));

        assertThat(run("""
                CREATE STREAM s () WITH (DATASOURCE='in.bin', TIMESTAMP='at', %s);
                SELECT a.id AS one, b.id AS two FROM s a JOIN s b ON b.at > a.at AND b.at <= a.at + 5s;
                """.formatted(ORDER)).rows()).containsExactly("{\"one\":1,\"two\":2}");
    }

    @Test
    void whatWillNotParseIsMalformedAndTheRestIsRead() throws IOException {
        byte[] cutShort = {1, 8};
        byte[] idAsText = {3, 10, 1, 'x'};
        byte[] endsEarly = {9, 8};
        write(cutShort, idAsText, delimited("at { nanos: -1 }"), delimited("id: 4"), endsEarly);

        Run run = run("SELECT id FROM 'in.bin' WITH (" + ORDER + ")");

        assertThat(run.rows()).containsExactly("{\"id\":4}");
        assertThat(rejects()).hasSize(4).allMatch(line -> line.contains("malformed"));
        assertThat(rejects().get(0)).contains("in.bin:1", "not a Protobuf Order", "CA==");
        assertThat(rejects().get(1)).contains("its field 'id' does not hold the schema's type");
        assertThat(rejects().get(2)).contains("Timestamp");
        assertThat(rejects().get(3)).contains("in.bin:5", "ends inside a message of 9 bytes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"colour": 1}                          | the message Order has no field 'colour'
            {"place": {"city": "a", "zip": 1}}     | the message Place has no field 'place.zip'
            {"place": {"floor": 1}}                | the required field 'place.city' has no value
            {"place": {"city": "a", "floor": -1}}  | the field 'place.floor' does not fit: -1 is not from 0
            {"id": 18446744073709551616}           | the field 'id' does not fit
            {"cents": 1.5}                         | the field 'cents' does not fit
            {"rank": 2147483648}                   | the field 'rank' does not fit
            {"weight": 1e39}                       | too large for a float
            {"state": "LOST"}                      | is no value of the enum State
            {"tags": "a"}                          | the field 'tags' does not fit
            {"tags": ["a", null]}                  | the field 'tags[1]' does not fit
            {"stock": {"x": 1}}                    | the field 'stock' does not fit
            {"at": "soon"}                         | the field 'at' does not fit
            {"card": "a", "cash": true}            | only one of the fields 'card' and 'cash'
            {"id": 1, "ID": 2}                     | the field 'id' is given twice
            """)
    void aRowThatDoesNotFitFailsAndNamesItsField(String row, String detail) throws IOException {
        Run unused = encode(row + "\n{\"id\":1}");

        assertThat(rejects()).singleElement().asString().contains("failed", detail);
        assertThat(folder.resolve("out.bin")).hasBinaryContent(delimited("id: 1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FORMAT='protobuf'                            | protoc --include_imports
            FORMAT='protobuf', SCHEMAID='shop.Order'     | Braid keeps no schemas
            FORMAT='json', SCHEMA='shop.desc#Order'      | applies only to Protobuf
            FORMAT='protobuf', SCHEMA='none.desc#Order'  | which is not a file
            FORMAT='protobuf', SCHEMA='shop.proto#Order' | which is not a descriptor set
            FORMAT='protobuf', SCHEMA='alone.desc#Order' | lacks the import places.proto
            FORMAT='protobuf', SCHEMA='shop.desc#Ordr'   | one of: geo.Place, shop.Order
            FORMAT='protobuf', SCHEMA='shop.desc#Place'  | has no column 'id'
            """)
    void aWrongSetUpIsRefusedWithAdvice(String properties, String advice) throws IOException {
        write();

        assertThat(run("SELECT id FROM 'in.bin' WITH (" + properties + ")").errors())
                .contains(advice);
    }

    private Run encode(String rows) throws IOException {
        Files.writeString(folder.resolve("in.jsonl"), rows);
        return run("CREATE SINK out WITH (PATH='out.bin', " + ORDER + "); INSERT INTO out SELECT * FROM 'in.jsonl';");
    }

    private Run run(String script) {
        return Run.in(folder, "run", "-e", script, "--rejects", "rejects.jsonl");
    }

    private List<String> rejects() throws IOException {
        return Files.readAllLines(folder.resolve("rejects.jsonl"));
    }

    private byte[] delimited(String text) throws IOException {
        DynamicMessage.Builder message = DynamicMessage.newBuilder(order);
        TextFormat.merge(text, message);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        message.build().writeDelimitedTo(out);
        return out.toByteArray();
    }

    private void write(byte[]... parts) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("in.bin"))) {
            for (byte[] part : parts) {
                out.write(part);
            }
        }
    }
}
