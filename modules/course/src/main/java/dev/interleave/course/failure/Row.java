package dev.interleave.course.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of Lincheck's table, and a node in its thread's tree of calls. */
final class Row {
    final int thread;
    /** The part of the scenario: rows of a later part start after all rows of an earlier one have ended. */
    final int part;

    final String text;
    /** Where this happened, if in the student's code. */
    final @Nullable Place place;

    /** The method in which this happened; empty if Lincheck does not say. */
    final String method;

    final @Nullable Call call;
    final @Nullable Row parent;
    final List<Row> children = new ArrayList<>();
    /** The last row at or below this one. */
    Row last = this;
    /** Whether the student's code runs somewhere below this row. */
    boolean entersStudentCode;

    Row(int thread, int part, String text, @Nullable Place place, String method, @Nullable Row parent) {
        this.thread = thread;
        this.part = part;
        this.text = text;
        this.place = place;
        this.method = method;
        this.parent = parent;
        this.call = isLoop() ? null : Call.parse(text);
        if (parent != null) {
            parent.children.add(this);
        }
        for (Row above = parent; above != null; above = above.parent) {
            above.last = this;
            above.entersStudentCode |= place != null;
        }
    }

    boolean isSwitch() {
        return text.equals("switch") || text.startsWith("switch (reason: ");
    }

    boolean isLoop() {
        return text.startsWith("<iteration") || (text.startsWith("loop(") && text.endsWith(" iterations)"));
    }

    boolean mayBlock() {
        return text.equals("MONITORENTER") || text.equals("WAIT") || text.equals("PARK");
    }

    /** Returns the first row just below this one that is in the student's code, if there is one. */
    Optional<Row> firstStudentChild() {
        return children.stream().filter(child -> child.place != null).findFirst();
    }

    /** Returns this row and those above it, innermost first. */
    List<Row> path() {
        List<Row> path = new ArrayList<>();
        for (Row row = this; row != null; row = row.parent) {
            path.add(row);
        }
        return path;
    }
}
