package dev.interleave.course.failure;

import dev.interleave.course.failure.Step.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Boils Lincheck's rows down to the steps that a student needs.
 *
 * <p>A call that leads into the student's code is opened. Any other call, such as {@code lock.lock()}, is closed: it is
 * one step, placed where it returned, and a switch below it reads "inside lock.lock()".
 */
final class ScheduleBuilder {
    private static final Pattern ROUNDS = Pattern.compile("<iterations (\\d{1,9})-(\\d{1,9})>");
    private static final String THREAD_BODY = "run()";

    private final TraceTable table;
    private final Verdict verdict;
    private final List<Step> steps = new ArrayList<>();
    private final Map<Integer, Row> finalRows = new HashMap<>();
    private final Map<Integer, Integer> latestIndexes = new HashMap<>();

    private ScheduleBuilder(TraceTable table, Verdict verdict) {
        this.table = table;
        this.verdict = verdict;
        table.rows().forEach(row -> finalRows.put(row.thread, row));
    }

    static Schedule build(TraceTable table, Verdict verdict) {
        ScheduleBuilder builder = new ScheduleBuilder(table, verdict);
        table.rows().forEach(builder::visit);
        return Schedule.of(table.threads(), builder.steps, verdict);
    }

    private void visit(Row row) {
        Row closed = closedCallAround(row);
        if (closed == null && row.call != null && isOperation(row)) {
            add(Step.of(row, Kind.BEGIN, operationName(row, row.call), "", ""));
        }
        if (isStuckAt(row)) {
            // Lincheck may end a spin at the very read that shows why it will never end.
            if (closed == null && !row.mayBlock()) {
                leave(row);
            }
            halt(row, closed, Kind.STUCK);
        } else if (row.isSwitch()) {
            halt(row, closed, row.text.equals("switch") ? Kind.PAUSE : Kind.WAIT);
        }
        boolean neverGoesOn = row == finalRows.get(row.thread) && (row.isSwitch() || isStuckAt(row));
        if (neverGoesOn) {
            return;
        }
        for (Row ended : row.path()) {
            if (ended.last == row && closedCallAround(ended) == null) {
                leave(ended);
            }
        }
    }

    /** Adds the step for a row whose last event has just happened. */
    private void leave(Row row) {
        Matcher rounds = ROUNDS.matcher(row.text);
        if (row.call != null && isOperation(row)) {
            if (!row.call.result().equals("<hung>")) {
                add(Events.outcome(row, row.call, Kind.END).saying(operationName(row, row.call)));
            }
        } else if (rounds.matches() && row.place != null) {
            int count = Integer.parseInt(rounds.group(2)) - Integer.parseInt(rounds.group(1)) + 1;
            add(Step.of(row, Kind.REPEAT, count + " rounds, all alike", "", ""));
        } else if (row.text.equals("...") && row.parent != null && row.parent.place != null) {
            add(Step.of(row.parent, Kind.REPEAT, "more rounds like that", "", ""));
        } else if (!isOpened(row) && !isRefusedLock(row)) {
            Step step = Events.step(row);
            if (step != null) {
                add(step);
            }
        }
    }

    /** Adds the step for a thread that stops running at {@code row}. */
    private void halt(Row row, @Nullable Row closed, Kind kind) {
        Step latest = latestStep(row.thread);
        boolean joins = row.text.contains("to finish") || (closed != null && Events.isHarness(closed));
        if (joins || (kind == Kind.PAUSE && latest == null)) {
            return;
        }
        Row blocker = row.isSwitch() ? rowBefore(row) : row;
        String how;
        Place place;
        if (closed != null && closed.call != null) {
            how = "inside " + closed.call.invocation();
            place = closed.place;
        } else if (kind == Kind.PAUSE) {
            place = latest == null || latest.kind() == Kind.END ? null : latest.place();
            how = place == null ? "between two calls" : "after line " + place.line();
        } else if (blocker != null && blocker.mayBlock()) {
            how = blocker.text.equals("MONITORENTER")
                    ? "at a lock that another thread holds"
                    : "in a wait for a signal";
            place = blocker.place;
        } else {
            how = "in a loop that it cannot end by itself";
            place = row.path().stream()
                    .filter(Row::isLoop)
                    .map(loop -> loop.place)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        add(Step.of(row, kind, how, "", "").at(place));
    }

    private void add(Step step) {
        Step latest = latestStep(step.thread());
        Integer index = latestIndexes.put(step.thread(), steps.size());
        // Only now can we tell that a pause split one line, as it may split count++.
        if (latest != null
                && index != null
                && latest.kind() == Kind.PAUSE
                && Objects.equals(latest.place(), step.place())) {
            steps.set(index, latest.saying(latest.subject().replaceFirst("^after line", "in the middle of line")));
        }
        steps.add(step);
    }

    private @Nullable Step latestStep(int thread) {
        Integer index = latestIndexes.get(thread);
        return index == null ? null : steps.get(index);
    }

    /** Whether the failure is a hang, and this is the last that a thread did before it could go no further. */
    private boolean isStuckAt(Row row) {
        if (!verdict.isHang() || row != finalRows.get(row.thread)) {
            return false;
        }
        if (row.isSwitch()) {
            return !row.text.equals("switch");
        }
        // The thread that ran last has no switch to say that it was blocked.
        boolean ranLast = row == table.rows().get(table.rows().size() - 1);
        boolean loops = verdict != Verdict.DEADLOCK && row.path().stream().anyMatch(Row::isLoop);
        return ranLast && (row.mayBlock() || loops);
    }

    /** Lincheck prints MONITORENTER when a thread asks for the lock, whether or not it gets it. */
    private boolean isRefusedLock(Row row) {
        List<Row> siblings = row.parent == null ? List.of() : row.parent.children;
        int next = row.mayBlock() ? siblings.indexOf(row) + 1 : 0;
        return next > 0 && next < siblings.size() && siblings.get(next).text.startsWith("switch (");
    }

    private static @Nullable Row rowBefore(Row row) {
        List<Row> siblings = row.parent == null ? List.of() : row.parent.children;
        int index = siblings.indexOf(row);
        return index > 0 ? siblings.get(index - 1).last : null;
    }

    /** Returns the outermost closed call above a row, or null if all above it are opened. */
    private static @Nullable Row closedCallAround(Row row) {
        Row closed = null;
        for (Row above = row.parent; above != null; above = above.parent) {
            if (above.call != null && !isOpened(above)) {
                closed = above;
            }
        }
        return closed;
    }

    private static boolean isOpened(Row row) {
        return isThreadBody(row) || (row.entersStudentCode && (row.call == null || !row.call.isConstructor()));
    }

    private static boolean isThreadBody(Row row) {
        return row.parent == null && row.text.startsWith(THREAD_BODY);
    }

    /** Whether a row is an operation of a scenario, or else an outermost call of one of the student's methods. */
    private static boolean isOperation(Row row) {
        return mayBeOperation(row) && row.path().stream().skip(1).noneMatch(ScheduleBuilder::mayBeOperation);
    }

    private static boolean mayBeOperation(Row row) {
        boolean ofScenario = row.parent == null && row.method.isEmpty() && !isThreadBody(row);
        return row.call != null
                && row.place == null
                && isOpened(row)
                && (ofScenario || row.firstStudentChild().isPresent());
    }

    /** A call through a method reference shows only as {@code run()}, so the rows below it must supply the name. */
    private static String operationName(Row row, Call call) {
        String entered = row.firstStudentChild().map(child -> child.method).orElse(call.method());
        boolean hidden = call.method().equals("run") && !entered.equals("run") && entered.matches("\\w+");
        return hidden ? entered + "()" : call.invocation();
    }
}
