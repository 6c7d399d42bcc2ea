package dev.interleave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Every command's {@code --help} has examples, which the command accepts as they are printed. */
class HelpTest {
    private static final Pattern OPERATOR = Pattern.compile("[|&<>();#]");
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|" + OPERATOR + "|[^\\s|&<>();]+");

    static Stream<String> commands() {
        return withSubcommands(LabCommand.commandLine());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void hasAnExampleOfItselfAndEveryExampleParses(String command) {
        List<String> shown = new ArrayList<>();
        for (String example : examples(help(command))) {
            LabCommand.commandLine()
                    .parseArgs(argumentsOfLab(example))
                    .asCommandLineList()
                    .forEach(reached -> shown.add(reached.getCommandSpec().qualifiedName()));
        }

        assertThat(shown).as("the commands in the examples").contains(command);
    }

    private static Stream<String> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec().qualifiedName()),
                command.getSubcommands().values().stream()
                        .filter(each -> !each.getCommandSpec().usageMessage().hidden())
                        .flatMap(HelpTest::withSubcommands));
    }

    private static String help(String command) {
        StringWriter out = new StringWriter();
        int status = LabCommand.commandLine()
                .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
                .setOut(new PrintWriter(out, true))
                .execute(argumentsOfLab(command + " --help"));
        assertThat(status).isZero();
        return out.toString();
    }

    /** The lines from the heading to the next blank one, joined where one ends in a backslash. */
    private static List<String> examples(String help) {
        return help.replaceAll("\\\\\\R", "")
                .lines()
                .dropWhile(line -> !line.matches("Examples?:"))
                .skip(1)
                .takeWhile(line -> !line.isBlank())
                .toList();
    }

    /** What a shell would pass to {@code lab}, which may be one part of a pipeline. */
    private static String[] argumentsOfLab(String line) {
        List<String> words = WORD.matcher(line)
                .results()
                .map(MatchResult::group)
                .dropWhile(word -> !word.matches("(\\./)?lab"))
                .takeWhile(word -> !OPERATOR.matcher(word).matches())
                .map(word -> word.replaceAll("^(['\"])(.*)\\1$", "$2"))
                .toList();
        assertThat(words).as("a call of lab in: %s", line).isNotEmpty();
        return words.stream().skip(1).toArray(String[]::new);
    }
}
