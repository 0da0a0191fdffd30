package dev.linden.observe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linden.Linden;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptionalLibrariesTest {

  @Test
  void noClassOutsideThisPackageRefersToThem() throws Exception {
    Path root = Path.of(Linden.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Path> classes;
    try (Stream<Path> files = Files.walk(root)) {
      classes =
          files
              .filter(file -> file.toString().endsWith(".class"))
              .filter(file -> !file.startsWith(root.resolve("dev/linden/observe")))
              .toList();
    }
    assertThat(classes).isNotEmpty();
    for (Path file : classes) {
      assertThat(Files.readString(file, ISO_8859_1))
          .withFailMessage("%s needs an optional library", file)
          .doesNotContain("io/micrometer/", "io/opentelemetry/", "dev/linden/observe/");
    }
  }
}
