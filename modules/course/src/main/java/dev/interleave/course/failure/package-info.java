/**
 * Explains a failed check. {@link dev.interleave.course.failure.FailureReport} is the way in.
 *
 * <p>The input is the text of a failure, since that is all that leaves the JVM in which a check ran. {@code TraceTable}
 * reads Lincheck's table into a tree of calls, {@code ScheduleBuilder} keeps what concerns the student's code, and
 * {@code Diagnosis} says what went wrong. {@code TerminalForm} and {@code FailurePage} show the result.
 */
@NullMarked
package dev.interleave.course.failure;

import org.jspecify.annotations.NullMarked;
