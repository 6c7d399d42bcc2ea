package dev.interleave.report.timeline;

import java.util.Map;
import java.util.Objects;

/**
 * Something that one thread did, with its times in nanoseconds.
 *
 * @param type the recorded name, without {@code dev.interleave.}
 * @param fields those that the type adds to every event's
 */
record Event(String type, String thread, long start, long end, Map<String, Object> fields) {
    long duration() {
        return end - start;
    }

    long number(String field) {
        return ((Number) field(field)).longValue();
    }

    String text(String field) {
        return field(field).toString();
    }

    private Object field(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    /** Tells whether the other happened in the course of this one. */
    boolean encloses(Event other) {
        return thread.equals(other.thread) && start <= other.start && other.end <= end;
    }

    /** Tells whether this could be what a request asked for: not earlier, and of the same mailbox or connection. */
    boolean answers(Event request) {
        return start >= request.start && fields.entrySet().containsAll(request.fields.entrySet());
    }
}
