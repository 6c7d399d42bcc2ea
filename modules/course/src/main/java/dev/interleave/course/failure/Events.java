package dev.interleave.course.failure;

import dev.interleave.course.failure.Step.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a single row into a step, without regard to what is above or below it. */
final class Events {
    private static final Pattern ACCESS = Pattern.compile("([^\\s(]+) (➜|=) (.*)");
    private static final Pattern CAS = Pattern.compile("(weakC|c)ompareAndSet\\w*");
    private static final Pattern MODE = Pattern.compile("(get|set)(Plain|Opaque|Acquire|Release|Volatile|)");
    /** Calls that box values, or do nothing that another thread could see. */
    private static final Pattern PLUMBING = Pattern.compile(String.join(
            "|",
            "(Thread(#\\d+)?|Objects|Math|Integer|Long|Boolean|String)\\..*",
            ".*\\.(intValue|longValue|booleanValue)\\(\\)"));
    /** The test's ways to start threads, wait for them and state what it expects. */
    private static final Pattern HARNESS = Pattern.compile(String.join(
            "|",
            ".*\\b(Lambda|Thread|Array<(Task|Runnable|Thread)>)#\\d+.*",
            "(\\S+\\.)?(assert\\w+|require\\w*|join|run)\\(.*"));

    private static final Map<String, String> MONITOR = Map.of(
            "MONITORENTER", "takes the lock",
            "MONITOREXIT", "releases the lock",
            "WAIT", "wait()",
            "NOTIFY", "notify()");
    private static final String THREW = "threw ";

    private Events() {}

    /** Whether a row is a call that the test makes for its own ends. */
    static boolean isHarness(Row row) {
        return row.place == null
                && row.call != null
                && (row.call.isConstructor()
                        || HARNESS.matcher(row.call.invocation()).matches());
    }

    /** Returns the step that a row stands for, or null if it would only be noise. */
    static @Nullable Step step(Row row) {
        Call call = row.call;
        if (call != null) {
            boolean threw = call.result().startsWith(THREW);
            if (isHarness(row)) {
                return threw ? outcome(row, call, Kind.CALL).saying("the test") : null;
            }
            return !threw && PLUMBING.matcher(call.invocation()).matches() ? null : step(row, call);
        }
        if (row.place == null) {
            return null;
        }
        Matcher access = ACCESS.matcher(row.text);
        if (access.matches()) {
            Kind kind = access.group(2).equals("=") ? Kind.WRITE : Kind.READ;
            return Step.of(row, kind, access.group(1), access.group(3), "");
        }
        String monitor = MONITOR.get(row.text);
        return monitor == null ? null : Step.of(row, Kind.MONITOR, monitor, "", "");
    }

    /** Returns the step for the end of a call: a throw if its result says so, or else one of the given kind. */
    static Step outcome(Row row, Call call, Kind kind) {
        String result = call.result();
        // A call's exception reads "threw X". An operation's reads "X #1", where the number finds its stack trace.
        if (result.startsWith(THREW) || result.matches("\\w+ #-?\\d+")) {
            return Step.of(row, Kind.THROW, call.invocation(), result.replaceAll("^threw | #.*", ""), "");
        }
        return Step.of(row, kind, call.invocation(), result, "");
    }

    private static Step step(Row row, Call call) {
        if (call.isConstructor() && !call.result().startsWith(THREW)) {
            return Step.of(row, Kind.NEW, call.invocation().substring("new ".length()), call.result(), "");
        }
        // Lincheck writes an access through a VarHandle or an atomic as a call on the field, with nothing below it.
        List<String> arguments = call.arguments();
        if (row.children.isEmpty() && !call.owner().isEmpty() && !call.result().startsWith(THREW)) {
            if (CAS.matcher(call.method()).matches() && arguments.size() == 2) {
                Kind kind = call.result().equals("true") ? Kind.CAS : Kind.FAILED_CAS;
                return Step.of(row, kind, call.owner(), arguments.get(1), arguments.get(0));
            }
            if (call.method().startsWith("getAndSet") && arguments.size() == 1) {
                return Step.of(row, Kind.SWAP, call.owner(), arguments.get(0), call.result());
            }
            Matcher access = MODE.matcher(call.method().replace("lazySet", "setRelease"));
            if (access.matches()) {
                String mode = access.group(2).toLowerCase(Locale.ROOT);
                if (access.group(1).equals("get") && arguments.isEmpty()) {
                    return Step.of(row, Kind.READ, call.owner(), call.result(), mode);
                }
                if (access.group(1).equals("set") && arguments.size() == 1) {
                    return Step.of(row, Kind.WRITE, call.owner(), arguments.get(0), mode);
                }
            }
        }
        return outcome(row, call, Kind.CALL);
    }
}
