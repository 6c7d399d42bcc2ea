package dev.interleave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "runs bash")
class CompletionCommandTest {
    /** Calls the function that the script registered for lab, as bash does on Tab. */
    private static final String PRESS_TAB = """
            source ./completion.bash
            COMP_LINE=$1
            COMP_WORDS=($1)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            $(complete -p lab | sed 's/.*-F \\([^ ]*\\).*/\\1/')
            echo "${COMPREPLY[*]}"
            """;

    @ParameterizedTest
    @CsvSource({"lab sol, solution", "lab serve of, offload", "lab check --st, --step", "lab serve kv --lis, --listen"})
    void bashCompletesCommandsAndOptions(String typed, String completed, @TempDir Path folder)
            throws IOException, InterruptedException {
        StringWriter script = new StringWriter();
        assertThat(LabCommand.commandLine().setOut(new PrintWriter(script)).execute("completion"))
                .isZero();
        Files.writeString(folder.resolve("completion.bash"), script.toString());

        try (LabProcess bash = LabProcess.start(
                new ProcessBuilder("bash", "-c", PRESS_TAB, "bash", typed).directory(folder.toFile()))) {
            assertThat(bash.awaitExit()).as(bash.err()).isZero();
            assertThat(bash.out().strip()).isEqualTo(completed);
        }
    }
}
