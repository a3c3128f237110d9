package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileActionTest {
    @TempDir
    Path folder;

    @Test
    void aRuleKeepsWhatItsFileAlreadyHoldsWhateverTheExtension() throws IOException {
        Path output = Files.writeString(folder.resolve("out.json"), "earlier\n");

        new RuleRun(folder)
                .stream("s", "{'n':1}", "{'n':2}")
                        .actions("[{'file': {'path': 'out.json', 'format': 'json'}}]")
                        .run("SELECT n FROM s");

        assertThat(output).hasContent("earlier\n[{\"n\":1}]\n[{\"n\":2}]\n");
    }

    @Test
    void aRowWhoseValueWouldLeaveItsFolderIsCountedAsFailed() {
        RuleRun rule = new RuleRun(folder)
                .stream("s", "{'k':'../up'}", "{'k':'a'}")
                        .actions("[{'file': {'path': 'by/{{.k}}.jsonl', 'sendSingle': true}}]");

        rule.run("SELECT k, meta(file) AS origin FROM s");

        assertThat(folder.resolve("by/a.jsonl")).hasContent("{\"k\":\"a\",\"origin\":\"s.jsonl\"}\n");
        assertThat(folder.resolve("up.jsonl")).doesNotExist();
        assertThat(rule.count(Outcome.FAILED)).isEqualTo(1);
    }
}
