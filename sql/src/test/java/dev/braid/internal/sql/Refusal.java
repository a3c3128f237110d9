package dev.braid.internal.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;

/** A script and the error that it must give. */
record Refusal(String script, boolean withDeclarations, String placeAndCode, String words) {
    static Refusal refusal(String script, String placeAndCode, String words) {
        return new Refusal(script, true, placeAndCode, words);
    }

    /** For an error that depends on where the script ends. */
    static Refusal refusalOfExactly(String script, String placeAndCode, String words) {
        return new Refusal(script, false, placeAndCode, words);
    }

    void check() {
        FakeConnectors connectors = new FakeConnectors(Limits.STANDARD);
        assertThatThrownBy(() -> Scripts.planAlone(
                        withDeclarations ? Scripts.withDeclarations(script) : script, connectors, false))
                .isInstanceOf(BraidException.class)
                .hasMessage("q.sql:" + placeAndCode + ": " + words);
    }

    @Override
    public String toString() {
        return script;
    }
}
