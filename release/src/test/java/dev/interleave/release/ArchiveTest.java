package dev.interleave.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the archive holds. {@code .ci/install} runs it. */
class ArchiveTest {
    private static final Pattern CODE = Pattern.compile("```.*?```|`[^`\n]*`", Pattern.DOTALL);
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?![a-z]+:)([^)#]+)");

    @AutoClose
    private final Archive archive = new Archive();

    ArchiveTest() throws IOException {}

    @Test
    void holdsBothProgramsTheLicenceAndTheManual() {
        assertThat(List.of("interleave.jar", "benchmarks.jar", "LICENSE", "README.md", "docs/install.md"))
                .allSatisfy(name -> assertThat(archive.resolve(name)).isNotEmptyFile());
    }

    @Test
    void eachLauncherSuitsItsSystem() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(archive.resolve("lab"))))
                .isEqualTo("rwxr-xr-x");
        assertThat(Files.readString(archive.resolve("lab")))
                .startsWith("#!/bin/sh\n")
                .doesNotContain("\r");
        assertThat(Files.readString(archive.resolve("lab.cmd")))
                .startsWith("@echo off\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    /** A link that is broken in the repository too is for LinksTest to report. */
    @Test
    void holdsAllThatTheManualLinksTo() throws IOException {
        List<Path> targets = new ArrayList<>();
        for (Path page : Archive.files(archive.resolve(""))) {
            if (page.toString().endsWith(".md") && !page.toString().contains("/src/")) {
                LOCAL_LINK
                        .matcher(CODE.matcher(Files.readString(page)).replaceAll(""))
                        .results()
                        .forEach(link ->
                                targets.add(page.resolveSibling(link.group(1)).normalize()));
            }
        }

        assertThat(targets).isNotEmpty();
        assertThat(targets.stream()
                        .filter(Files::notExists)
                        .map(target -> archive.resolve("").relativize(target).toString())
                        .filter(target -> Files.exists(Path.of("..", target))))
                .as("files to add to src/assembly/archive.xml")
                .isEmpty();
    }
}
