package dev.braid.internal.core.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    private static final String ARROW = " => ";
    private static final Object DATA = json("""
            {"name":"Press","t":27.5,"zero":0,"empty":[],"list":[1,"b",true],"place":{"room":"A","floor":2},
             "rows":[{"n":1},{"n":2}],"odd name":"odd"}""");

    static Stream<String> answersOfGo() throws IOException {
        try (InputStream cases = TemplateTest.class.getResourceAsStream("/templates-as-in-go.txt")) {
            return new String(cases.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("#"));
        }
    }

    @ParameterizedTest
    @MethodSource("answersOfGo")
    void givesWhatGoGives(String line) {
        String[] templateAndAnswer = line.split(ARROW, -1);

        assertThat(Template.compile(templateAndAnswer[0]).render(DATA)).isEqualTo(templateAndAnswer[1]);
    }

    @Test
    void numbersKeepTheirDigits() {
        Object data = json("{\"ts\":1700000000000,\"id\":9007199254740993}");

        assertThat(Template.compile("{{.ts}} {{.id}} {{json .}} {{gt .ts 1.5}}").render(data))
                .isEqualTo("1700000000000 9007199254740993 {\"id\":9007199254740993,\"ts\":1700000000000} true");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = ARROW, quoteCharacter = '`', textBlock = """
            {{.name | upper | trimPrefix "PR" | trimSuffix "S" | lower | quote}} => "es"
            {{.none | default "n/a"}} {{.name | default "n/a"}} {{trim " a "}} => n/a Press a
            {{contains "es" .name}} {{hasPrefix "P" .name}} {{hasSuffix "P" .name}} => true true false
            {{replace "s" "$1" .name}} {{splitList "." "a.b" | join "-"}} => Pre$1$1 a-b
            {{b64enc .name}} {{base64 .t}} {{toJson .list}} {{toString .t | len}} => UHJlc3M= MjcuNQ== [1,"b",true] 4
            {{add .t 1 2}} {{sub 1 3}} {{mul 10 10}} {{div 7 2}} {{mod 7 2}} {{max 1 .t}} {{min 1 2}} => 30 -2 100 3 1 27 1
            {{addf 0.1 0.2}} {{subf 1 0.5}} {{mulf .t 2}} {{divf 1 8}} => 0.3 0.5 55 0.125
            {{int "7.9"}} {{float64 "1.50"}} {{floor -0.5}} {{ceil .t}} {{round 1.005 2}} => 7 1.5 -1 28 1.01
            {{date "2006-01-02T15:04:05.000Z07:00" 1700000000}} => 2023-11-14T22:13:20.000Z
            {{dateInZone "Mon Jan _2 3:04PM -0700" "2024-07-01T12:00:00Z" "Europe/Berlin"}} => Mon Jul  1 2:00PM +0200
            {{unixEpoch "2023-11-14T22:13:20Z"}} => 1700000000
            """)
    void hasTheCommonestOfSprig(String template, String expected) {
        assertThat(Template.compile(template).render(DATA)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = ARROW, quoteCharacter = '`', textBlock = """
            a {{.name => character 3: no }} closes
            {{if .t}}x => character 3: no {{end}} closes this if
            x{{end}} => belongs to no if
            {{uper .name}} => no function 'uper'; did you mean upper
            {{env "HOME"}} => no function 'env'
            {{template "x"}} => no 'template'
            {{len}} => len cannot take 0 arguments
            {{if true}}{{$x := 1}}{{end}}{{$x}} => no variable $x
            {{.odd-name}} => by index
            {{.a .b}} => }} is expected
            """)
    void aWrongTemplateIsRefusedBeforeAnyData(String template, String problem) {
        assertThatThrownBy(() -> Template.compile(template))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void workAndLengthAreBounded() {
        String loops = "{{range $.list}}".repeat(30) + "{{end}}".repeat(30);
        String doubling = "{{$x := .name}}" + "{{$x = print $x $x}}".repeat(40);

        assertThatThrownBy(() -> Template.compile(loops).render(DATA)).hasMessageContaining("ten million");
        assertThatThrownBy(() -> Template.compile(doubling).render(DATA)).hasMessageContaining("16 MiB");
        String large = "{{$x := .name}}" + "{{$x = print $x $x}}".repeat(20);
        assertThatThrownBy(
                        () -> Template.compile(large + loops.replaceFirst("\\{\\{end", "{{if trim \\$x}}{{end}}{{end"))
                                .render(DATA))
                .hasMessageContaining("256 MiB");
        assertThatThrownBy(() -> Template.compile(large + "{{splitList `` $x}}").render(DATA))
                .hasMessageContaining("a million parts");
        assertThatThrownBy(() -> Template.compile("{{" + "(".repeat(100_000))).isInstanceOf(ValueException.class);
        assertThatThrownBy(() -> Template.compile("{{1" + "|len".repeat(100_000) + "}}"))
                .hasMessageContaining("nested");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aDamagedTemplateWorksOrFailsInWords(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> templates =
                answersOfGo().map(line -> line.split(ARROW, -1)[0]).toList();
        int rendered = 0;
        for (int trial = 0; trial < (Boolean.getBoolean("braid.long") ? 500_000 : 5000); trial++) {
            StringBuilder text = new StringBuilder(templates.get(random.nextInt(templates.size())));
            String donor = templates.get(random.nextInt(templates.size()));
            int from = random.nextInt(donor.length() - 8);
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(6), donor.substring(from, from + random.nextInt(8)));
            try {
                assertThat(Template.compile(text.toString()).render(DATA)).isNotNull();
                rendered++;
            } catch (ValueException e) {
                assertThat(e.problem()).as("%s", text).isNotBlank();
            }
        }
        assertThat(rendered).isGreaterThan(300);
    }

    private static Object json(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return JsonText.read(bytes, 0, bytes.length);
    }
}
