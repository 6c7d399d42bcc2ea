package dev.interleave.course.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The table that Lincheck 3.7 prints: a column for each thread, a row for each event, two spaces for each level of calls.
 *
 * @param rows every event, in the order in which they happened
 */
record TraceTable(List<String> threads, List<Row> rows) {
    static final String SHORT_TITLE = "The following interleaving leads to the error:";
    static final String DETAILED_TITLE = "Detailed trace:";
    private static final String BETWEEN_COLUMNS = " | ";
    private static final Pattern NAMELESS_RECEIVER = Pattern.compile("\\w+#\\d+\\.(\\w+)\\(");
    private static final Pattern FRAME =
            Pattern.compile(" at [^\\s()]*\\.([^\\s().]+)\\(([^():]+):(-?\\d{1,9})\\)( \\[recursive call .*])?$");

    /** Returns the fullest table in a failure's lines, or null if there is none. */
    static @Nullable TraceTable read(List<String> lines, StudentFiles sources) {
        int title = Math.max(lines.indexOf(DETAILED_TITLE), lines.indexOf(SHORT_TITLE));
        if (title < 0 || title + 3 >= lines.size() || !lines.get(title + 2).startsWith("| ")) {
            return null;
        }
        // A value may hold a bar, so only the header says where the columns are.
        String header = lines.get(title + 2);
        List<Integer> starts = new ArrayList<>(List.of(2));
        for (int bar = header.indexOf(BETWEEN_COLUMNS); bar >= 0; bar = header.indexOf(BETWEEN_COLUMNS, bar + 1)) {
            starts.add(bar + BETWEEN_COLUMNS.length());
        }
        starts.add(header.length() + 1);
        List<String> threads = cells(header, starts).stream().map(String::strip).toList();

        List<Row> rows = new ArrayList<>();
        List<List<Row>> stacks =
                threads.stream().<List<Row>>map(name -> new ArrayList<>()).toList();
        int part = 0;
        for (int next = title + 4; next < lines.size() && lines.get(next).startsWith("| "); next++) {
            StringBuilder line = new StringBuilder(lines.get(next));
            // A string value with a line break in it spreads its row over several lines.
            while (line.length() < header.length() && next + 1 < lines.size()) {
                line.append(' ').append(lines.get(++next));
            }
            if (line.length() < header.length()) {
                break;
            }
            if (line.indexOf("| ---") == 0) {
                part++;
                continue;
            }
            List<String> cells = cells(line.toString(), starts);
            for (int thread = 0; thread < cells.size(); thread++) {
                if (!cells.get(thread).isBlank()) {
                    rows.add(row(cells.get(thread), thread, part, stacks.get(thread), sources));
                }
            }
        }
        return new TraceTable(threads, rows);
    }

    private static List<String> cells(String line, List<Integer> starts) {
        List<String> cells = new ArrayList<>();
        for (int i = 1; i < starts.size(); i++) {
            cells.add(line.substring(starts.get(i - 1), starts.get(i) - BETWEEN_COLUMNS.length()));
        }
        return cells;
    }

    private static Row row(String cell, int thread, int part, List<Row> stack, StudentFiles sources) {
        int depth = Math.min((cell.length() - cell.stripLeading().length()) / 2, stack.size());
        stack.subList(depth, stack.size()).clear();
        String text = cell.strip();
        Place place = null;
        String method = "";
        Matcher frame = FRAME.matcher(text);
        if (frame.find()) {
            method = frame.group(1);
            place = sources.find(frame.group(2), method, Integer.parseInt(frame.group(3)));
            text = text.substring(0, frame.start());
        }
        if (place != null) {
            text = withReceiverNamed(text, sources.code(place));
        }
        Row row = new Row(thread, part, text, place, method, depth == 0 ? null : stack.get(depth - 1));
        stack.add(row);
        return row;
    }

    /** Lincheck sometimes has no name for a receiver, as in {@code AtomicInteger#1.get()}, though the source has. */
    private static String withReceiverNamed(String text, String code) {
        Matcher nameless = NAMELESS_RECEIVER.matcher(text);
        if (!nameless.lookingAt()) {
            return text;
        }
        List<String> names = Pattern.compile("(?<![\\w.])(?:this\\.)?(\\w[\\w.]*)\\." + nameless.group(1) + "\\(")
                .matcher(code)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) + text.substring(nameless.start(1) - 1) : text;
    }
}
