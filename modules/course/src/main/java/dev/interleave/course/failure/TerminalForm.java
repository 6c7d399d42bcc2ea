package dev.interleave.course.failure;

import dev.interleave.course.failure.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A schedule as one screen of plain text: the student's lines on the left, what they did on the right. */
final class TerminalForm {
    private static final int MAX_STEPS = 36;
    private static final int AROUND_FATAL = 14;
    private static final int AT_END = MAX_STEPS - 2 * AROUND_FATAL;
    private static final int MAX_CODE_WIDTH = 48;
    private static final String ARROW = "->";

    private final Schedule schedule;
    private final StudentFiles sources;
    private final List<String> lines = new ArrayList<>();

    private TerminalForm(Schedule schedule, StudentFiles sources) {
        this.schedule = schedule;
        this.sources = sources;
    }

    static List<String> lines(Schedule schedule, StudentFiles sources) {
        TerminalForm form = new TerminalForm(schedule, sources);
        form.write(form.worthShowing());
        return form.lines;
    }

    /** Leaves out the insides of operations that ran alone before or after a race. */
    private List<Integer> worthShowing() {
        List<Integer> parallel = schedule.steps().stream()
                .map(Step::part)
                .distinct()
                .filter(schedule::isParallel)
                .toList();
        List<Integer> indexes = new ArrayList<>();
        for (int i = 0; i < schedule.steps().size(); i++) {
            Step step = schedule.steps().get(i);
            boolean racing = parallel.isEmpty() || parallel.contains(step.part());
            if (racing || step.kind() == Kind.END || step.kind() == Kind.THROW || step.kind() == Kind.STUCK) {
                indexes.add(i);
            }
        }
        return indexes;
    }

    private void write(List<Integer> indexes) {
        int fatal = indexes.indexOf(schedule.fatal());
        int centre = fatal < 0 ? indexes.size() - AT_END - AROUND_FATAL : fatal;
        int width = indexes.stream()
                .map(index -> schedule.steps().get(index).place())
                .filter(Objects::nonNull)
                .mapToInt(place -> Math.min(sources.code(place).length(), MAX_CODE_WIDTH))
                .max()
                .orElse(1);
        Step previous = null;
        int skipped = 0;
        for (int i = 0; i < indexes.size(); i++) {
            if (indexes.size() > MAX_STEPS && Math.abs(i - centre) > AROUND_FATAL && i < indexes.size() - AT_END) {
                skipped++;
                continue;
            }
            if (skipped > 0) {
                lines.add("... " + skipped + (skipped == 1 ? " step" : " steps") + " (the page has all)");
                skipped = 0;
                previous = null;
            }
            Step step = schedule.steps().get(indexes.get(i));
            boolean sameTurn = previous != null && previous.thread() == step.thread() && previous.part() == step.part();
            if (!sameTurn) {
                lines.add(schedule.threadOf(step));
            }
            boolean sameLine = sameTurn && previous != null && Objects.equals(previous.place(), step.place());
            lines.add(line(step, i == fatal, sameLine, width));
            previous = step;
        }
    }

    private String line(Step step, boolean fatal, boolean sameLine, int width) {
        String said = step.kind().label + " " + step.describe(ARROW);
        Place place = step.place();
        String lineNumber = place == null ? "" : " (line " + place.line() + ")";
        return switch (step.kind()) {
            case BEGIN -> "  " + said;
            case END -> "  " + step.subject() + (step.value().isEmpty() ? " returns" : " returns " + step.value());
            case THROW -> "  " + step.subject() + " throws " + step.value() + lineNumber;
            case PAUSE -> fatal ? "  >>> " + said + ": the fatal switch" : "  --- " + said;
            case WAIT -> "  --- " + said;
            case STUCK -> "  !!! " + said + lineNumber;
            case REPEAT -> "        ... " + step.subject();
            default ->
                place == null || sameLine
                        ? " ".repeat(width + 10) + said
                        : ("%6d  %-" + width + "s  %s").formatted(place.line(), shorten(sources.code(place)), said);
        };
    }

    private static String shorten(String code) {
        return code.length() > MAX_CODE_WIDTH ? code.substring(0, MAX_CODE_WIDTH - 3) + "..." : code;
    }
}
