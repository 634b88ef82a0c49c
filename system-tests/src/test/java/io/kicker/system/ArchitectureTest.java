package io.kicker.system;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.StepControl;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses KICKER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("jmh_generated") && !location.contains("/test/"))
            .importPackages("io.kicker");

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .withOptionalLayers(true)
                .layer("protocols")
                .definedBy(
                        "io.kicker.limit..",
                        "io.kicker.text..",
                        "io.kicker.pvdata..",
                        "io.kicker.channel..",
                        "io.kicker.network..",
                        "io.kicker.ca..",
                        "io.kicker.pva..",
                        "io.kicker.server..",
                        "io.kicker.proxy..",
                        "io.kicker.client..")
                .layer("ioc")
                .definedBy("io.kicker.ioc..")
                .layer("drivers")
                .definedBy("io.kicker.drivers..")
                .layer("services")
                .definedBy("io.kicker.services..")
                .layer("models")
                .definedBy("io.kicker.model..", "io.kicker.models..")
                .layer("testing")
                .definedBy("io.kicker.testing..")
                .layer("bench")
                .definedBy("io.kicker.bench..")
                .layer("cli")
                .definedBy("io.kicker.cli..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("bench")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("drivers")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("services")
                .mayOnlyBeAccessedByLayers("bench", "cli")
                .whereLayer("models")
                .mayOnlyBeAccessedByLayers("testing", "bench", "cli")
                .whereLayer("testing")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("testing")
                .mayOnlyAccessLayers("models", "ioc", "protocols")
                .whereLayer("protocols")
                .mayNotAccessAnyLayer()
                .check(KICKER);
    }

    @Test
    void noModuleUsesAnothersInternalPackages() {
        assertThat(usesOfOtherModules("internal", "io.kicker..")).isEmpty();
    }

    @Test
    void plugInsUseOnlyThePublicApi() {
        assertThat(usesOfOtherModules("shared", "io.kicker.services..", "io.kicker.models..", "io.kicker.drivers.."))
                .isEmpty();
        assertThat(usesOfOtherModules("shared", "io.kicker.cli.."))
                .as("the search finds what is allowed")
                .isNotEmpty();
    }

    /** Where the classes of some packages depend on another module's packages of a name, or on those below them. */
    private static List<String> usesOfOtherModules(String packageName, String... users) {
        return KICKER.stream()
                .filter(resideInAnyPackage(users))
                .flatMap(user -> user.getDirectDependenciesFromSelf().stream())
                .filter(use ->
                        resideInAPackage("io.kicker.." + packageName + "..").test(use.getTargetClass()))
                .filter(use -> !moduleOf(use.getOriginClass()).equals(moduleOf(use.getTargetClass())))
                .map(Dependency::getDescription)
                .toList();
    }

    private static String moduleOf(JavaClass type) {
        String root = type.getPackageName().split("\\.", -1)[2];
        return List.of("ioc", "drivers", "services", "models", "testing", "bench", "cli")
                        .contains(root)
                ? root
                : "protocols";
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.kicker.(**)").should().beFreeOfCycles().check(KICKER);
    }

    @Test
    void theEngineKnowsNothingOfWhatIsBuiltOnIt() {
        noClasses()
                .that()
                .resideInAPackage("..record.engine..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.kicker.ioc..")
                        .and(resideOutsideOfPackages("..record.engine..", "..ioc.time..", "..json..")))
                .check(KICKER);
    }

    @Test
    void outsideTheRecordPackagesARecordIsOnlyAView() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..ioc.internal.record..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(DbRecord.class, StepControl.class)
                .orShould()
                .callMethodWhere(target(rawReturnType(DbRecord.class)))
                .check(KICKER);
    }

    /** What else read the process's environment would miss what a script, a builder or a network says. */
    @Test
    void onlyWhatMakesSettingsReadsTheEnvironment() {
        noClasses()
                .that(not(simpleNames("Settings", "Network", "IocBuilder", "IocDefinition", "Main")))
                .and()
                .resideOutsideOfPackage("io.kicker.bench..")
                .should()
                .accessTargetWhere(com.tngtech.archunit.core.domain.JavaAccess.Predicates.target(name("getenv")))
                .check(KICKER);
    }

    /** These serve static methods and commands, which have no IOC or client, or are given other settings by one. */
    @Test
    void iocsServersAndClientsDoNotUseTheSettingsOfTheProcess() {
        noClasses()
                .that(not(simpleNames(
                        "PvJson",
                        "Request",
                        "RequestParser",
                        "MessageReader",
                        "IocOutput",
                        "ShellInput",
                        "TextFile",
                        "Table",
                        "SnapshotReader",
                        "ImportFile",
                        "FinderQuery",
                        "Query",
                        "Store")))
                .and()
                .resideOutsideOfPackage("io.kicker.cli..")
                .should()
                .accessTargetWhere(com.tngtech.archunit.core.domain.JavaAccess.Predicates.target(name("ofProcess")))
                .check(KICKER);
    }

    private static DescribedPredicate<JavaClass> simpleNames(String... names) {
        return DescribedPredicate.describe(
                String.join(", ", names), type -> List.of(names).contains(type.getSimpleName()));
    }

    @Test
    void packagesAreNamedForWhatTheyHold() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..common..", "..impl..")
                .check(KICKER);
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        classes()
                .that()
                .resideOutsideOfPackage("io.kicker.cli..")
                .should()
                .onlyDependOnClassesThat()
                .resideOutsideOfPackage("picocli..")
                .check(KICKER);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(KICKER.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(type -> type.getPackageName()))
                .isEmpty();
    }
}
