package dev.interleave.course.failure;

import static java.util.stream.Collectors.joining;

import dev.interleave.course.failure.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong, in a sentence or two.
 *
 * @param outcome what the check saw
 * @param cause what the fatal switch has to do with it; empty if there was none
 */
record Diagnosis(String outcome, String cause) {
    private static final int MAX_MESSAGE = 300;
    private static final int MAX_RESULTS = 10;

    static Diagnosis of(Verdict verdict, Schedule schedule, Thrown thrown) {
        String outcome =
                switch (verdict) {
                    case WRONG_RESULTS -> thrown.lines().isEmpty() ? wrongResults(schedule) : exception(thrown);
                    case EXCEPTION -> exception(thrown);
                    case DEADLOCK, LIVELOCK, NOT_LOCK_FREE -> hang(verdict, schedule, thrown);
                };
        return new Diagnosis(outcome, cause(verdict, schedule));
    }

    private static String exception(Thrown thrown) {
        String message = thrown.message().isEmpty() ? "The check failed" : thrown.message();
        if (message.length() > MAX_MESSAGE) {
            message = message.substring(0, MAX_MESSAGE) + "...";
        }
        Place place = thrown.firstPlace();
        return place == null || message.contains(place.toString()) ? message : message + " (" + place + ")";
    }

    private static String wrongResults(Schedule schedule) {
        List<Step> ends = schedule.all(Kind.END);
        if (ends.isEmpty() || ends.size() > MAX_RESULTS) {
            return "The calls gave results that they could not give in any order, one at a time.";
        }
        return "In no order could these calls, made one at a time, give these results: "
                + ends.stream().map(end -> end.describe("->")).collect(joining(", ")) + ".";
    }

    private static String hang(Verdict verdict, Schedule schedule, Thrown thrown) {
        List<String> sentences = new ArrayList<>();
        for (Step stuck : schedule.all(Kind.STUCK)) {
            sentences.add(schedule.threadOf(stuck) + " is stuck " + stuck.subject() + at(stuck.place()) + ".");
        }
        if (sentences.isEmpty()) {
            String what =
                    verdict == Verdict.NOT_LOCK_FREE ? "A thread had to wait for another" : "A thread never finished";
            return what + at(thrown.firstPlace()) + ".";
        }
        return String.join(" ", sentences);
    }

    private static String cause(Verdict verdict, Schedule schedule) {
        if (schedule.fatal() < 0) {
            return "";
        }
        Step pause = schedule.steps().get(schedule.fatal());
        Place place = pause.place();
        String where = place != null && pause.subject().endsWith("line " + place.line())
                ? pause.subject().replace("line " + place.line(), place.toString())
                : pause.subject() + at(place);
        String paused = schedule.threadOf(pause) + " was paused " + where;
        if (verdict == Verdict.NOT_LOCK_FREE) {
            return paused + ". In lock-free code, a paused thread holds up no other.";
        }
        Schedule.StaleRead stale = schedule.staleRead();
        if (stale == null) {
            return paused + ".";
        }
        Step read = schedule.steps().get(stale.read());
        Step write = schedule.steps().get(stale.write());
        return "%s. It had read %s as %s; %s then made it %s."
                .formatted(paused, read.subject(), read.value(), schedule.threadOf(write), write.value());
    }

    private static String at(@Nullable Place place) {
        return place == null ? "" : " (" + place + ")";
    }
}
