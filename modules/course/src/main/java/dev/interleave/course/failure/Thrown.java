package dev.interleave.course.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stack trace, thread dump or plain message, less the frames that are not the student's.
 *
 * @param lines what is left
 * @param mentions the lines of the student's code that it names, in order
 */
record Thrown(List<String> lines, List<Mention> mentions) {
    /** A place, with the method that ran there or what the message says of it. */
    record Mention(Place place, String remark) {}

    private static final int MAX_LINES = 200;
    private static final int MAX_LINE_LENGTH = 400;
    private static final Pattern FRAME =
            Pattern.compile("\\s+(at )?\\S+\\.([^\\s.(]+)\\([^()]*\\)|\\s+\\.\\.\\. \\d+ more");
    private static final Pattern PLACE = Pattern.compile("([\\w$]+\\.java):(\\d{1,9})");
    private static final Pattern EXCEPTION = Pattern.compile(
            "^(?:#\\d+: |(Caused by: ))?(?:[a-z]\\w*\\.)+([A-Z][\\w$.]*(?:Exception|Error))\\b(?:: null$|: ?)?");
    /** The JVM's name for a variable in code that Lincheck has rewritten. */
    private static final Pattern NAMELESS_LOCAL = Pattern.compile("\"<local\\d+>\"");

    static Thrown read(List<String> text, StudentFiles sources) {
        List<String> lines = new ArrayList<>();
        List<Mention> mentions = new ArrayList<>();
        for (String whole : text) {
            String line = whole.length() > MAX_LINE_LENGTH ? whole.substring(0, MAX_LINE_LENGTH) + "..." : whole;
            Matcher frame = FRAME.matcher(line);
            Matcher named = PLACE.matcher(line);
            Place place = named.find() ? sources.find(named.group(1), "", Integer.parseInt(named.group(2))) : null;
            String remark = "";
            if (!frame.matches()) {
                remark = place == null ? "" : line.substring(named.end()).replaceFirst("^[:)\\s]+", "");
                lines.add(plainly(line).stripTrailing());
            } else if (place != null) {
                remark = "in " + methodName(frame.group(2));
                lines.add("    " + remark + " at " + place);
            }
            if (place != null && !mentions.contains(new Mention(place, remark))) {
                mentions.add(new Mention(place, remark));
            }
            if (lines.size() == MAX_LINES) {
                lines.add("...");
                break;
            }
        }
        return new Thrown(String.join("\n", lines).strip().lines().toList(), mentions);
    }

    private static String methodName(String compiled) {
        return switch (compiled) {
            case "<init>" -> "the constructor";
            case "<clinit>" -> "a static initializer";
            default -> compiled.startsWith("lambda$") ? "a lambda" : compiled + "()";
        };
    }

    /** Drops an exception's package, and the whole name of one that only says that an assertion failed. */
    private static String plainly(String line) {
        Matcher exception = EXCEPTION.matcher(line);
        if (!exception.find()) {
            return line;
        }
        String message = NAMELESS_LOCAL.matcher(line.substring(exception.end())).replaceAll("its object");
        String cause = exception.group(1) == null ? "" : exception.group(1);
        if (exception.group(2).contains("Assertion")) {
            return cause + message.replace(" ==> ", ": ").replaceFirst("^\\[(.+)] *$", "$1:");
        }
        return cause + exception.group(2) + (message.isEmpty() ? "" : ": " + message);
    }

    @Nullable
    Place firstPlace() {
        return mentions.isEmpty() ? null : mentions.get(0).place();
    }

    /** Returns the message before the first frame, on one line. */
    String message() {
        return String.join(
                " ",
                lines.stream()
                        .takeWhile(line -> !line.startsWith("    in "))
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .toList());
    }
}
