package dev.interleave.course.failure;

import java.util.Map;

/**
 * What the course knows about a check that failed. An empty string leaves that part out of the report.
 *
 * @param lab the lab's title
 * @param step the step's title
 * @param invariant the rule that the step checks
 * @param hint a nudge, which the page keeps folded
 * @param command the command that gives this failure again
 * @param sources the text of the student's files, by file name or by path
 */
public record FailureContext(
        String lab, String step, String invariant, String hint, String command, Map<String, String> sources) {
    public FailureContext {
        sources = Map.copyOf(sources);
    }
}
