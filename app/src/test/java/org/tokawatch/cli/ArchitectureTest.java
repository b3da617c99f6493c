package org.tokawatch.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.tokawatch");
  private static final String[] RUNTIME =
      Stream.of("base", "kernel", "net", "state", "feature", "model", "alarm", "predictor")
          .map(name -> "org.tokawatch." + name + "..")
          .toArray(String[]::new);

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.tokawatch.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theControlLoopNeedsOnlyTheJdkAndJson() {
    String[] allowed =
        Stream.concat(
                Arrays.stream(RUNTIME),
                Stream.of("", "java..", "jdk.incubator.vector", "..jackson..", "org.jspecify.."))
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAnyPackage(RUNTIME)
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(allowed)
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLinePrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli")
        .should(ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }
}
