package dev.interleave.course.failure;

import java.util.List;

/** The kinds of failure, told apart by the title that Lincheck gives its report. */
enum Verdict {
    WRONG_RESULTS("Wrong result"),
    EXCEPTION("Failed"),
    DEADLOCK("Deadlock"),
    LIVELOCK("Endless loop"),
    /** One thread waits for another that is merely paused. */
    NOT_LOCK_FREE("Not lock-free");

    final String label;

    Verdict(String label) {
        this.label = label;
    }

    static Verdict of(List<String> lines) {
        String title = lines.stream().filter(Verdict::isTitle).findFirst().orElse("");
        if (title.contains("should be non-blocking")) {
            return NOT_LOCK_FREE;
        }
        if (title.contains("has hung")) {
            boolean spins = lines.stream().anyMatch(line -> line.startsWith("All unfinished threads are in livelock"));
            return spins ? LIVELOCK : DEADLOCK;
        }
        return title.contains("Invalid execution results") ? WRONG_RESULTS : EXCEPTION;
    }

    static boolean isTitle(String line) {
        return line.startsWith("= ") && line.endsWith(" =");
    }

    boolean isHang() {
        return this != WRONG_RESULTS && this != EXCEPTION;
    }
}
