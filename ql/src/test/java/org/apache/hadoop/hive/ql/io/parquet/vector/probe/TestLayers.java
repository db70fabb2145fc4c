// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A package may use only those that are listed before it, so that data moves one way. */
class TestLayers {
  private static final String ENGINE = "org.probedecode.internal";
  private static final String HIVE = TestLayers.class.getPackageName();

  private static final List<String> ENGINE_LAYERS =
      List.of(
          "adapt",
          "value",
          "decode",
          "thrift",
          "evidence",
          "io",
          "page",
          "footer",
          "column",
          "nested",
          "predicate",
          "literal",
          "index",
          "prune",
          "scan",
          "index.build");

  private static final List<String> HIVE_LAYERS =
      List.of(
          "settings",
          "model",
          "ids",
          "convert",
          "shortcut",
          "support",
          "decimal64",
          "expression",
          "predicate",
          "join",
          "limit",
          "group",
          "plan",
          "runtime",
          "read",
          "rows",
          "deep",
          "semijoin",
          "compile");

  @Test
  void theEngineIsLayered() {
    checkLayers(ENGINE, ENGINE_LAYERS);
  }

  @Test
  void hivesSideIsLayered() {
    checkLayers(HIVE, HIVE_LAYERS);
  }

  @Test
  void theEngineKnowsNeitherHiveNorTheColumnApi() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive..", "org.probedecode")
        .check(load(ENGINE));
  }

  /** The root package holds what programs call, and so comes last. */
  private static void checkLayers(String root, List<String> layers) {
    List<String> packages =
        Stream.concat(layers.stream().map(layer -> root + "." + layer), Stream.of(root)).toList();
    JavaClasses loaded = load(root);
    classes().should().resideInAnyPackage(packages.toArray(String[]::new)).check(loaded);
    for (int i = 0; i < layers.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(packages.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages.subList(i + 1, packages.size()).toArray(String[]::new))
          .check(loaded);
    }
  }

  private static JavaClasses load(String root) {
    return new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests())
        .withImportOption(location -> !location.contains("-tests.jar"))
        .importPackages(root);
  }
}
