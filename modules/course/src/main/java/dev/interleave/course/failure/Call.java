package dev.interleave.course.failure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as Lincheck prints it: {@code last.next.compareAndSet(null, Node#1): true}.
 *
 * @param owner the receiver or class, or empty
 * @param result empty if the method is void or did not return
 */
record Call(String owner, String method, List<String> arguments, String result) {
    /** Returns the call in {@code text}, or null if it is something else. */
    static @Nullable Call parse(String text) {
        int open = text.indexOf('(');
        if (open <= 0 || text.lastIndexOf(' ', open) >= 0) {
            return null;
        }
        List<String> arguments = new ArrayList<>();
        int start = open + 1;
        int depth = 0;
        boolean quoted = false;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            quoted ^= c == '"';
            if (quoted) {
                continue;
            }
            if (c == '(') {
                depth++;
            } else if (c == ')' && depth > 0) {
                depth--;
            } else if (c == ')' || (c == ',' && depth == 0)) {
                if (i > start) {
                    arguments.add(text.substring(start, i).strip());
                }
                start = i + 1;
                if (c == ')') {
                    int dot = text.lastIndexOf('.', open);
                    String result = text.startsWith(": ", start) ? text.substring(start + 2) : "";
                    return new Call(
                            text.substring(0, Math.max(dot, 0)), text.substring(dot + 1, open), arguments, result);
                }
            }
        }
        return null;
    }

    boolean isConstructor() {
        return method.equals("<init>");
    }

    /** Returns the call as one would write it, without its result. */
    String invocation() {
        String list = "(" + String.join(", ", arguments) + ")";
        if (isConstructor()) {
            return "new " + owner.replaceFirst(".*[.$]", "") + list;
        }
        return (owner.isEmpty() ? "" : owner + ".") + method + list;
    }
}
