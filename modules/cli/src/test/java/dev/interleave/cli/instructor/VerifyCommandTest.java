package dev.interleave.cli.instructor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.cli.DoorLab;
import dev.interleave.cli.StudentCli;
import dev.interleave.support.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
    @TempDir
    Path home;

    private static void patch(Path file, String step, String from, String to) throws IOException {
        StudentCli.write(file, """
                step = "%s"
                story = "A slip."
                [[edit]]
                replace = "%s"
                with = "%s"
                """.formatted(step, from, to));
    }

    @Test
    void countsOnlyWhatItHasProved() throws IOException {
        StudentCli student = new StudentCli(home);
        Path lab = DoorLab.writeTo(student.labs);
        StudentCli.edit(lab.resolve("lab.toml"), ", shut = \"Shut it.\"", "");
        patch(lab.resolve("bugs/caught.toml"), "open", "return 1;", "return 0;");
        patch(lab.resolve("bugs/early.toml"), "shut", "return 1;", "return 0;");
        patch(lab.resolve("bugs/harmless.toml"), "open", "return 1;", "return 2 - 1;");
        patch(lab.resolve("bugs/typo.toml"), "open", "return 1;", "return one;");
        patch(lab.resolve("bugs/outdated.toml"), "open", "return 9;", "return 0;");
        patch(lab.resolve("alternatives/wrong.toml"), "", "return 2;", "return 3;");

        student.startOn("door");

        StudentCli.Outcome outcome = student.run("verify", "door", "--json");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.json().toString()).isEqualTo("""
                {"labs":1,"steps":2,"bugs":5,"caught":1,"alternatives":1,"accepted":0,"problems":6}""");
        assertThat(outcome.err())
                .contains(
                        "starter passes the step shut untouched",
                        "reference passes",
                        "wrong fails at shut",
                        "early fails at open, not at shut",
                        "harmless gets past open",
                        "typo is no working program",
                        "outdated.toml: \"return 9;\" occurs 0 times");
    }

    @Test
    @Tag("thorough")
    void theExampleInTheGuideIsAWholeLab() throws IOException {
        String guide = TextFiles.read(Path.of("../../docs/writing-labs.md"));
        Matcher file = Pattern.compile("(?ms)^`(my-labs/\\S+)`\n\n(?:<!-- sketch -->\n)?```\\w+\n(.*?)```")
                .matcher(guide);
        while (file.find()) {
            StudentCli.write(home.resolve(file.group(1)), file.group(2));
        }

        StudentCli student = new StudentCli(home);
        student.startOn("michael-scott");

        StudentCli.Outcome outcome = student.run("verify", "turnstile", "--labs", home + "/my-labs");

        assertThat(outcome.out()).contains("Bugs caught: 1 of 1", "Problems: 0");

        int survivors = guide.indexOf("[[survivor]]\n");
        StudentCli.write(
                home.resolve("my-labs/29-turnstile/mutants.toml"),
                guide.substring(survivors, guide.indexOf("```", survivors)));
        assertThat(student.run("verify", "turnstile", "--mutants", "--labs", home + "/my-labs")
                        .out())
                .contains("Listed: 2. Problems: 0");
    }
}
