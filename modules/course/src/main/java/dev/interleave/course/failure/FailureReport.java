package dev.interleave.course.failure;

import dev.interleave.course.failure.Step.Kind;
import java.util.ArrayList;
import java.util.List;

/** A failed check, explained in terms of the student's own code: in a sentence, on a terminal, and as a page. */
public final class FailureReport {
    private static final int TERMINAL_MESSAGE_LINES = 16;
    private static final int TERMINAL_MENTIONS = 4;

    private final FailureContext context;
    private final StudentFiles sources;
    private final Verdict verdict;
    private final Thrown thrown;
    private final Schedule schedule;
    private final Diagnosis diagnosis;

    private FailureReport(FailureContext context, List<String> lines) {
        this.context = context;
        sources = new StudentFiles(context.sources());
        verdict = Verdict.of(lines);
        thrown = Thrown.read(withoutTables(lines), sources);
        TraceTable table = TraceTable.read(lines, sources);
        schedule = table == null ? new Schedule(List.of(), List.of(), -1, null) : ScheduleBuilder.build(table, verdict);
        diagnosis = Diagnosis.of(verdict, schedule, thrown);
    }

    /**
     * Explains a failure.
     *
     * @param failure the whole printed stack trace of what the check threw, or any message. Lincheck's report gives a
     *     schedule; in other text, each {@code File.java:12} in the student's files points to that line.
     */
    public static FailureReport of(FailureContext context, String failure) {
        return new FailureReport(context, failure.lines().toList());
    }

    /** Returns the lines less Lincheck's tables and its remarks on them, which leaves exceptions and thread dumps. */
    private static List<String> withoutTables(List<String> lines) {
        List<String> report =
                lines.stream().dropWhile(line -> !Verdict.isTitle(line)).toList();
        if (report.isEmpty()) {
            return lines;
        }
        List<String> kept = new ArrayList<>();
        boolean inTrace = false;
        for (String line : report) {
            inTrace |= line.matches("(#\\d+: )?([a-z]\\w*\\.)+[A-Z].*|Thread-.*:");
            inTrace &= !line.equals(TraceTable.SHORT_TITLE) && !line.equals(TraceTable.DETAILED_TITLE);
            if (inTrace) {
                kept.add(line);
            }
        }
        return kept;
    }

    /** Whether the failure came with the steps of its threads. */
    public boolean hasSchedule() {
        return !schedule.steps().isEmpty();
    }

    /** Returns what went wrong and where in the student's code, in one or two lines. */
    public String summary() {
        return (diagnosis.outcome() + "\n" + diagnosis.cause()).strip();
    }

    /** Returns about a screen of plain text: the invariant, what went wrong, and the student's lines. */
    public String terminal() {
        List<String> lines = new ArrayList<>();
        if (!context.invariant().isEmpty()) {
            lines.add(context.invariant());
        }
        if (hasSchedule()) {
            lines.add(summary());
            lines.add("");
            lines.addAll(TerminalForm.lines(schedule, sources));
        } else {
            lines.addAll(messageWithCode());
        }
        // Values and messages come from the student's code, and must not drive the terminal.
        return String.join("\n", lines).replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
    }

    private List<String> messageWithCode() {
        List<String> lines = new ArrayList<>();
        if (verdict != Verdict.EXCEPTION || thrown.lines().isEmpty()) {
            lines.add(summary());
        }
        lines.addAll(thrown.lines().stream().limit(TERMINAL_MESSAGE_LINES).toList());
        if (thrown.lines().size() > TERMINAL_MESSAGE_LINES) {
            lines.add("...");
        }
        thrown.mentions().stream()
                .map(Thrown.Mention::place)
                .distinct()
                .limit(TERMINAL_MENTIONS)
                .forEach(place -> lines.add("%6d  %s".formatted(place.line(), sources.code(place))));
        return lines;
    }

    /** Returns a page that needs no other file and no network. */
    public String html() {
        if (hasSchedule()) {
            return FailurePage.render(context, sources, verdict, diagnosis, schedule, "");
        }
        List<Step> mentions = thrown.mentions().stream()
                .map(mention -> new Step(0, 0, Kind.MENTION, mention.place(), mention.remark(), "", ""))
                .toList();
        Schedule places = new Schedule(List.of("In your code"), mentions, -1, null);
        String details = thrown.lines().size() > 1 ? String.join("\n", thrown.lines()) : "";
        return FailurePage.render(context, sources, verdict, diagnosis, places, details);
    }
}
