package dev.interleave.cli.instructor;

import dev.interleave.cli.shared.CourseOptions;
import dev.interleave.grading.ClassReport;
import dev.interleave.grading.Grader;
import dev.interleave.grading.Gradescope;
import dev.interleave.grading.ReportCard;
import dev.interleave.grading.exam.ExamGrader;
import dev.interleave.grading.exam.ExamKey;
import dev.interleave.grading.exam.ExamReport;
import dev.interleave.grading.exam.MarkedScript;
import dev.interleave.grading.lms.LmsSheet;
import dev.interleave.grading.lms.Score;
import dev.interleave.grading.submission.ClassDownload;
import dev.interleave.grading.submission.Submission;
import dev.interleave.support.TempFolder;
import dev.interleave.support.UserFacingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "grade",
        description = {
            "Grades a folder or zip of submissions: a gradebook, a report for each student, and the class's failures by step.",
            "This runs students' code with your rights and is no sandbox. Use a container or a throwaway account."
        },
        footer = "%nExamples:%n  lab grade submissions --lab michael-scott --out graded"
                + "%n  lab grade submissions.zip --lab michael-scott --roster canvas.csv --out graded"
                + "%n  lab grade answers.zip --exam midterm --out marked")
public final class GradeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private CourseOptions course;

    @Mixin
    private InstructorOptions options;

    @Mixin
    private RosterOptions lms;

    @Parameters(
            paramLabel = "DIR",
            description =
                    "A folder with a folder or zip for each student, or the zip from Canvas, Moodle or Gradescope.")
    private Path submissions;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description =
                    "How many students to grade at once. Default: one for each processor, as far as memory allows.")
    private int jobs = InstructorOptions.defaultJobs();

    @Option(
            names = "--gradescope",
            description = "Take DIR as one submission, and write only results.json, which may replace an earlier one.")
    private boolean gradescope;

    @Option(
            names = "--exam",
            paramLabel = "EXAM",
            description =
                    "Mark answers to the exam that `lab exam` wrote into this folder. That runs no student's code."
                            + " DIR may then also be the file of typed answers.")
    private @Nullable Path exam;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (jobs < 1) {
            throw new UserFacingException("--jobs must be at least 1.");
        }
        if (gradescope && lms.isGiven()) {
            throw new UserFacingException("--gradescope grades one submission, so it takes no roster.");
        }
        if (exam != null) {
            return markExam(exam);
        }
        if (gradescope) {
            Gradescope.removeResults(options.out());
        }
        Grader grader = new Grader(options.materials(course));
        return gradescope ? gradeOne(grader) : gradeClass(grader);
    }

    private int gradeOne(Grader grader) throws IOException, InterruptedException {
        if (!Files.isDirectory(submissions)) {
            throw new UserFacingException(submissions + " is not a folder.");
        }
        try (TempFolder pages = new TempFolder()) {
            ReportCard card = grader.grade(Submission.of("submission", submissions), pages.path());
            Gradescope.write(options.out(), card, course.bundle().version());
            print(card);
        }
        return 0;
    }

    private int markExam(Path examFolder) throws IOException, InterruptedException {
        if (gradescope || options.namesLabs()) {
            throw new UserFacingException("--exam goes with neither --lab nor --gradescope.");
        }
        ExamKey key = ExamKey.read(examFolder);
        Optional<LmsSheet> sheet = lms.read(List.of());
        Path folder = outsideTheSubmissions();
        ExamGrader.Results results =
                new ExamGrader(key, InstructorOptions.materials(key.labs(), course)).mark(submissions, jobs);
        ExamReport.write(folder, key, results, course.bundle().version());
        List<MarkedScript> scripts = results.scripts();
        scripts.forEach(
                script -> print(script.score(), script.student(), script.late(), script.flags(), script.notes()));
        return sumUp(
                folder,
                results.ignored(),
                scripts.stream().map(MarkedScript::total).toList(),
                sheet);
    }

    private Path outsideTheSubmissions() throws IOException {
        Path folder = options.emptyOut();
        if (folder.toAbsolutePath()
                .normalize()
                .startsWith(submissions.toAbsolutePath().normalize())) {
            throw new UserFacingException(
                    folder + " is among the submissions. Name a folder outside " + submissions + " with --out.");
        }
        return folder;
    }

    private int gradeClass(Grader grader) throws IOException, InterruptedException {
        Path folder = outsideTheSubmissions();
        try (ClassDownload work = ClassDownload.read(submissions, grader.fileNames())) {
            return grade(grader, work, folder);
        }
    }

    private int grade(Grader grader, ClassDownload work, Path folder) throws IOException, InterruptedException {
        Optional<LmsSheet> sheet = lms.read(grader.labIds());
        Files.createDirectories(folder);
        spec.commandLine().getErr().println("lab: checking that the solutions pass on this machine");
        course.prepareQuickStart();
        grader.verifyMachine();
        List<ReportCard> cards = grader.gradeAll(work, folder, jobs, this::print);
        ClassReport.write(folder, cards, work.ignored(), course.bundle().version());
        return sumUp(
                folder, work.ignored(), cards.stream().map(ReportCard::total).toList(), sheet);
    }

    private int sumUp(Path folder, List<String> ignored, List<Score> scores, Optional<LmsSheet> sheet)
            throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        ignored.forEach(name -> out.println("Ignored " + printable(name)));
        out.println("Wrote " + folder.resolve("gradebook.csv") + " and " + folder.resolve("index.html"));
        long ungraded =
                scores.stream().filter(score -> score.points().isEmpty()).count();
        if (ungraded > 0) {
            out.println("Not graded, and left blank in the gradebook: " + ungraded + " of " + scores.size());
        }
        boolean complete = ungraded == 0;
        if (sheet.isPresent()) {
            LmsSheet.Result filled = sheet.get().fill(scores, folder);
            out.println("Wrote " + filled.copy() + ": " + printable(filled.summary()));
            filled.notices().forEach(notice -> out.println(printable(notice.toString())));
            complete &= filled.isComplete();
        }
        return complete ? 0 : 1;
    }

    private void print(ReportCard card) {
        print(card.score(), card.student(), card.late(), card.flags(), card.notes());
    }

    private void print(String score, String student, boolean late, List<String> flags, List<String> notes) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf("%10s  %s%n", score, printable(student) + (late ? " (late)" : ""));
        Stream.concat(flags.stream(), notes.stream()).forEach(note -> out.println(" ".repeat(14) + printable(note)));
    }

    /** Students choose the names of their files, which must not send control codes to the instructor's terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }
}
