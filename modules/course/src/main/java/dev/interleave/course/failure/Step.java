package dev.interleave.course.failure;

import org.jspecify.annotations.Nullable;

/**
 * One thing that one thread did.
 *
 * @param part the part of the scenario; every step of one part comes before every step of the next
 * @param place the line of the student's code, or null for a step outside it
 * @param subject the field, call or lock concerned
 * @param value what was read, written or returned; empty if nothing was
 * @param note the value that a CAS expected or a swap found, or the mode of a read or write; may be empty
 */
record Step(int thread, int part, Kind kind, @Nullable Place place, String subject, String value, String note) {
    enum Kind {
        /** An operation starts: a call from the test that leads into the student's code. */
        BEGIN("calls"),
        /** That operation returns. */
        END("returns"),
        THROW("throws"),
        READ("read"),
        WRITE("write"),
        CAS("CAS"),
        FAILED_CAS("CAS"),
        SWAP("swap"),
        /** Any other call, shown as one step. */
        CALL("call"),
        NEW("new"),
        MONITOR("sync"),
        /** The steps just before were a round of a loop, which ran several times. */
        REPEAT("loop"),
        /** The scheduler takes the processor from a thread that could have gone on. */
        PAUSE("paused"),
        /** The thread cannot go on until another acts. */
        WAIT("waits"),
        /** As WAIT, but no other thread ever does. */
        STUCK("stuck"),
        /** A line that a failure without a schedule points to. */
        MENTION("here");

        final String label;

        Kind(String label) {
            this.label = label;
        }

        boolean isAccess() {
            return this == READ || this == WRITE || this == CAS || this == FAILED_CAS || this == SWAP;
        }
    }

    static Step of(Row row, Kind kind, String subject, String value, String note) {
        return new Step(row.thread, row.part, kind, row.place, subject, value, note);
    }

    Step at(@Nullable Place other) {
        return new Step(thread, part, kind, other, subject, value, note);
    }

    Step saying(String words) {
        return new Step(thread, part, kind, place, words, value, note);
    }

    boolean writes() {
        return kind == Kind.WRITE || kind == Kind.CAS || kind == Kind.SWAP;
    }

    /**
     * Whether the subject is a field of the object under test. {@code last.next} is not: it names whatever node the
     * variable {@code last} held in that thread at that time.
     */
    boolean touchesOwnField() {
        return kind.isAccess() && subject.indexOf('.') < 0;
    }

    /** Returns the step in words, with {@code arrow} between a question and its answer. */
    String describe(String arrow) {
        String mode = note.isEmpty() ? "" : " (" + note + ")";
        return switch (kind) {
            case WRITE -> subject + " = " + value + mode;
            case CAS, SWAP -> subject + ": " + note + " " + arrow + " " + value;
            case FAILED_CAS -> subject + " is not " + note + ": failed";
            default -> value.isEmpty() ? subject : subject + " " + arrow + " " + value + mode;
        };
    }
}
