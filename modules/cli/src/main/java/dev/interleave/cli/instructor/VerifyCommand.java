package dev.interleave.cli.instructor;

import dev.interleave.cli.shared.CourseOptions;
import dev.interleave.cli.shared.Screen;
import dev.interleave.course.check.Status;
import dev.interleave.course.check.VerificationSummary;
import dev.interleave.course.check.Verifier;
import dev.interleave.course.check.Verifier.VariantResult;
import dev.interleave.course.lab.Lab;
import dev.interleave.course.lab.Material;
import dev.interleave.course.mutation.MutantResult;
import dev.interleave.course.mutation.MutationTester;
import dev.interleave.support.UserFacingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description =
                "Tests the checks: each starter compiles and earns nothing, each reference and alternative"
                        + " passes, each known bug fails at its own step with a page that explains it, and each puzzle can be won.",
        footer =
                "%nExamples:%n  lab verify michael-scott --only no-helping --verbose%n  lab verify michael-scott --mutants")
public final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private CourseOptions course;

    @Parameters(arity = "0..*", paramLabel = "LAB", description = "Default: every lab.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--only",
            paramLabel = "NAME",
            split = ",",
            description = "Only these: starter, reference, or the name of a bug, an alternative or a puzzle."
                    + " With --mutants, those with this text in their names.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--mutants",
            description = "Instead, weaken each ordered access of the reference, and drop and swap its statements."
                    + " Each change must fail the checks, or be listed in the lab's mutants.toml.")
    private boolean mutants;

    @Option(names = "--quick", description = "Run only each bug's own step, and not the steps before it.")
    private boolean quick;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Checks at once. Default: one for each processor, as far as memory allows.")
    private int jobs = InstructorOptions.defaultJobs();

    @Option(
            names = "--verbose",
            description = "Show each bug's failure as a student would see it, or each mutant's fate.")
    private boolean verbose;

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (jobs < 1) {
            throw new UserFacingException("--jobs must be at least 1.");
        }
        List<Material> labs = new ArrayList<>();
        for (String name :
                names.isEmpty() ? course.catalog().labs().stream().map(Lab::id).toList() : names) {
            labs.add(course.material(name).withHiddenSteps());
        }
        course.prepareQuickStart();
        Screen screen = new Screen(command);
        Screen log = json ? Screen.ofErrors(command) : screen;
        return mutants ? testMutants(labs, screen, log) : testVariants(labs, screen, log);
    }

    private int testMutants(List<Material> labs, Screen screen, Screen log) throws IOException, InterruptedException {
        MutantsPrinter printer = new MutantsPrinter(log, verbose);
        List<MutantResult> results = new MutationTester(jobs)
                .test(labs, name -> only.isEmpty() || only.stream().anyMatch(name::contains), printer::print);
        if (results.isEmpty() && !only.isEmpty()) {
            throw new UserFacingException("no mutant has " + String.join(" or ", only) + " in its name.");
        }
        MutantsPrinter.Summary summary = MutantsPrinter.Summary.of(labs.size(), results);
        if (json) {
            screen.json(summary);
        } else {
            printer.print(summary);
        }
        return summary.problems() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private int testVariants(List<Material> labs, Screen screen, Screen log) throws IOException, InterruptedException {
        List<VariantResult> variants = new Verifier(jobs, quick)
                .verify(labs, name -> only.isEmpty() || only.contains(name), variant -> report(variant, log));
        for (String name : only) {
            if (variants.stream().noneMatch(variant -> variant.name().equals(name))) {
                throw new UserFacingException("there is no bug, alternative or puzzle called " + name + ".");
            }
        }
        VerificationSummary counts = VerificationSummary.of(labs, variants);
        if (json) {
            screen.json(counts);
        } else {
            screen.line("Labs: %d. Steps: %d. Bugs caught: %d of %d. Alternatives accepted: %d of %d. Problems: %d."
                    .formatted(
                            counts.labs(),
                            counts.steps(),
                            counts.caught(),
                            counts.bugs(),
                            counts.accepted(),
                            counts.alternatives(),
                            counts.problems()));
        }
        return counts.problems() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void report(VariantResult variant, Screen screen) {
        String kind =
                switch (variant.kind()) {
                    case STARTER, REFERENCE -> "";
                    case ALTERNATIVE -> "alternative ";
                    case BUG -> "bug ";
                    case PUZZLE -> "puzzle ";
                };
        screen.line(String.format(
                Locale.ROOT,
                "%s %5.1f s  %s: %s%s %s",
                variant.holds() ? screen.status(Status.PASSED, "ok") : screen.status(Status.FAILED, "PROBLEM"),
                variant.time().toMillis() / 1000.0,
                variant.lab(),
                kind,
                variant.name(),
                variant.remark()));
        if ((verbose || !variant.holds()) && !variant.details().isEmpty()) {
            screen.block(variant.details());
        }
    }
}
