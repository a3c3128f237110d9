package dev.braid.internal.bench.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintTest {
    private static final String ANSWER = "{'id':'a','n':1.5} {'id':'b','n':20}";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':'b','n':20} {'id':'a','n':1.5}",
                "{'n':1.5,'id':'a'} {'id':'b','n':20}",
                "{'id':'a','n':1.50} {'id':'b','n':2.0E1}",
                "{'id':'a','n':1.5,'extra':null} {'id':'b','n':20}"
            })
    void sameRowsWrittenDifferentlyAgree(String other) throws IOException {
        assertThat(fingerprint(other)).isEqualTo(fingerprint(ANSWER));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'id':'a','n':1.5}",
                "{'id':'a','n':1.5} {'id':'b','n':20} {'id':'b','n':20}",
                "{'id':'a','n':20} {'id':'b','n':1.5}",
                "{'id':'a','n':'1.5'} {'id':'b','n':20}",
                "{'id':'a','m':1.5} {'id':'b','n':20}",
                "{'id':'a','n':null} {'id':'b','n':20}",
                "{'id':'a','n':1.5,'extra':''} {'id':'b','n':20}",
                "{'id':'a','n':1.50000000000000000001} {'id':'b','n':20}"
            })
    void differentRowsDisagree(String other) throws IOException {
        assertThat(fingerprint(other)).isNotEqualTo(fingerprint(ANSWER));
    }

    @Test
    void csvIsComparedByColumnNameAndCell() throws IOException {
        Fingerprint expected = csv("a,b\n1,x\n2,\n");

        assertThat(expected.rows()).isEqualTo(2);
        assertThat(csv("b,a\n,2\n\"x\",1\n")).isEqualTo(expected);
        assertThat(csv("a,b\n1,\n2,x\n")).isNotEqualTo(expected);
        assertThat(csv("b,a\n1,x\n2,\n")).isNotEqualTo(expected);
    }

    @Test
    void packedAnswerIsTheSameAsThePlainOne() throws IOException {
        Path plain = Files.writeString(directory.resolve("rows.jsonl"), "{\"a\":1}\n{\"a\":2}\n");
        Path packed = directory.resolve("rows.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }

        assertThat(Fingerprint.ofRows(packed, Optional.empty())).isEqualTo(Fingerprint.ofRows(plain, Optional.empty()));
    }

    @Test
    void slicesOfAnySizeHaveEveryRowOnce() throws IOException {
        Path file = write("{'n':1} {'n':22} {'n':333,'id':'é'} {'n':4444}");
        Fingerprint whole = Fingerprint.ofRows(file, Optional.of("n"));

        for (int bytes = 1; bytes <= Files.size(file) + 1; bytes++) {
            assertThat(Fingerprint.ofSlices(file, bytes)).contains(whole);
        }
    }

    @Test
    void repeatedRowsDoNotCancelOut() throws IOException {
        assertThat(fingerprint("{'n':1} {'n':1}")).isNotEqualTo(fingerprint("{'n':2} {'n':2}"));
    }

    @Test
    void changelogAmountsToItsFinalRows() throws IOException {
        Path changes = write("""
                {'before':null,'after':{'id':'a','n':null},'op':'c'}
                {'before':null,'after':{'id':'b','n':20},'op':'c'}
                {'before':{'id':'a','n':null},'after':null,'op':'d'}
                {'before':null,'after':{'id':'a','n':1.5},'op':'c'}
                """);
        assertThat(Fingerprint.ofChanges(changes)).isEqualTo(fingerprint(ANSWER));
    }

    @Test
    void timesMayRepeatButNotGoDown() throws IOException {
        Path file = write("{'ts':1} {'ts':3} {'ts':3} {'ts':2}");
        assertThatThrownBy(() -> Fingerprint.ofRows(file, Optional.of("ts")))
                .hasMessage(file + ":4: ts goes down from 3 to 2.");
    }

    @Test
    void orderedRowsMustHaveTheirTime() throws IOException {
        Path file = write("{'ts':1} {'ts':null}");
        assertThatThrownBy(() -> Fingerprint.ofRows(file, Optional.of("ts")))
                .hasMessage(file + ":2: The row has no ts to be ordered by.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'n':1} {'n':", "{'n':1} 7", "{'n':1} {'n':[1]}"})
    void unreadableRowIsLocated(String rows) {
        assertThatThrownBy(() -> fingerprint(rows)).hasMessageContaining(".jsonl:2: ");
    }

    private Fingerprint fingerprint(String rows) throws IOException {
        return Fingerprint.ofRows(write(rows), Optional.empty());
    }

    private Path write(String rows) throws IOException {
        Path file = Files.createTempFile(directory, "answer", ".jsonl");
        return Files.writeString(file, rows.replace('\'', '"').replace(' ', '\n'));
    }

    private Fingerprint csv(String text) throws IOException {
        return Fingerprint.ofCsv(Files.writeString(directory.resolve("rows.csv"), text));
    }
}
