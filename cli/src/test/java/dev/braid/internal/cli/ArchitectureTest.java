package dev.braid.internal.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

/** The rules in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            // Once packaged, the test helpers that other modules lend are no longer in a folder of tests.
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.braid");

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("core")
                .definedBy(
                        "dev.braid.connector..",
                        "dev.braid.error..",
                        "dev.braid.row..",
                        "dev.braid.typed..",
                        "dev.braid.internal.core..")
                .layer("operators")
                .definedBy("dev.braid.internal.operators..")
                .layer("sql")
                .definedBy("dev.braid.internal.sql..")
                .layer("formats")
                .definedBy("dev.braid.internal.formats..")
                .layer("profile")
                .definedBy("dev.braid.internal.profile..")
                .layer("canvas")
                .definedBy("dev.braid.internal.canvas..")
                .layer("basic")
                .definedBy("dev.braid.internal.basic..")
                .layer("jdbc")
                .definedBy("dev.braid.internal.jdbc..")
                .layer("http")
                .definedBy("dev.braid.internal.http..")
                .layer("file")
                .definedBy("dev.braid.internal.file..")
                .layer("excel")
                .definedBy("dev.braid.internal.excel..")
                .layer("html")
                .definedBy("dev.braid.internal.html..")
                .layer("parquet")
                .definedBy("dev.braid.internal.parquet..")
                .layer("mqtt")
                .definedBy("dev.braid.internal.mqtt..")
                .layer("kafka")
                .definedBy("dev.braid.kafka..", "dev.braid.internal.kafka..")
                .layer("memory")
                .definedBy("dev.braid.internal.memory..")
                .layer("server")
                .definedBy("dev.braid.internal.server..")
                .layer("runtime")
                .definedBy("dev.braid.internal.runtime..")
                .layer("flink")
                .definedBy("dev.braid.internal.flink..")
                .layer("diagnosis")
                .definedBy("dev.braid.internal.diagnosis..")
                .layer("api")
                .definedBy("dev.braid.streams..", "dev.braid.internal.api..")
                .layer("cli")
                .definedBy("dev.braid.internal.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("operators")
                .mayOnlyAccessLayers("core")
                .whereLayer("sql")
                .mayOnlyAccessLayers("core")
                .whereLayer("formats")
                .mayOnlyAccessLayers("core")
                .whereLayer("profile")
                .mayOnlyAccessLayers("core")
                .whereLayer("canvas")
                .mayOnlyAccessLayers("core", "sql", "profile")
                .whereLayer("basic")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("jdbc")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("http")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("file")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("excel")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("html")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("parquet")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("mqtt")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("core", "operators")
                .whereLayer("kafka")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("memory")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("flink")
                .mayOnlyAccessLayers("core", "operators", "runtime")
                .whereLayer("diagnosis")
                .mayOnlyAccessLayers("core", "operators", "runtime")
                .whereLayer("server")
                .mayOnlyAccessLayers("core", "formats", "profile", "canvas", "sql", "runtime", "diagnosis")
                .whereLayer("api")
                .mayOnlyAccessLayers("core", "operators", "sql", "formats", "runtime")
                .whereLayer("cli")
                .mayOnlyAccessLayers("core", "canvas", "profile", "sql", "runtime", "diagnosis", "server")
                .check(CLASSES);
    }

    @Test
    void onlyTheFlinkModuleKnowsOfFlink() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.braid.internal.flink..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.flink..", "dev.braid.internal.flink..")
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.braid.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void operatorsHaveNoThreadsInputOutputOrWallClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.braid.internal.operators..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.util.concurrent..", "java.io..", "java.nio.file..", "java.net..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class, System.class, Clock.class)
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    @Test
    void nothingDependsOnTheMachinesZoneOrLocale() {
        noClasses()
                .should()
                .callMethod(ZoneId.class, "systemDefault")
                .orShould()
                .callMethod(String.class, "toLowerCase")
                .orShould()
                .callMethod(String.class, "toUpperCase")
                .orShould()
                .callMethod(String.class, "getBytes")
                .check(CLASSES);
    }
}
