package dev.braid.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopicFilterTest {
    @ParameterizedTest
    @CsvSource({
        "a/b, a/b, true", "a/b, a/c, false", "a/+, a/b, true", "a/+, a/, true", "a/+, a, false", "a/+, a/b/c, false",
        "a/+, xa/b/c, false", "a/#, a/b/c, true", "a/#, a, true", "a/#, b/a, false", "'#', a, true", "a.b, axb, false"
    })
    void aFilterMatchesWholeLevels(String filter, String topic, boolean matches) {
        assertThat(TopicFilter.of(filter).overlaps(TopicFilter.of(topic))).isEqualTo(matches);
        assertThat(TopicFilter.of(topic).overlaps(TopicFilter.of(filter))).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "out/{{.line}}/temp | out/+/temp",
                "out/l{{ .a.b }}-{{.c}} | out/+",
                "out/{{if .hot}}a/b{{end}}/x | out/#",
                "out/a | out/a"
            })
    void aTemplateReachesEveryTopicThatItMightGive(String template, String filter) {
        assertThat(TopicFilter.ofTemplate(template)).isEqualTo(TopicFilter.of(filter));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/#/b", "a+", "a/b#"})
    void aWildcardIsAWholeLevel(String filter) {
        assertThat(TopicFilter.of(filter).isWellFormed()).isFalse();
    }
}
