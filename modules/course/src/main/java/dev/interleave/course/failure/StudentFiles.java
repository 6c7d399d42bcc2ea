package dev.interleave.course.failure;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The student's files, under the bare names that stack frames use. */
final class StudentFiles {
    private final SortedMap<String, List<String>> files = new TreeMap<>();

    StudentFiles(Map<String, String> texts) {
        texts.forEach((path, text) -> files.put(
                path.replaceFirst(".*[/\\\\]", ""),
                text.replaceFirst("^\uFEFF", "").lines().toList()));
    }

    SortedMap<String, List<String>> files() {
        return files;
    }

    /** Returns the place that a frame names, or null if it is not in the student's code. */
    @Nullable
    Place find(String file, String method, int line) {
        List<String> lines = files.get(file);
        if (lines == null) {
            return null;
        }
        if (line >= 1) {
            return line <= lines.size() ? new Place(file, line) : null;
        }
        // Taking the lock of a synchronized method has no line of its own.
        Pattern declaration = Pattern.compile("\\bsynchronized\\b.*\\b" + Pattern.quote(method) + "\\s*\\(");
        return IntStream.range(0, lines.size())
                .filter(index -> declaration.matcher(lines.get(index)).find())
                .mapToObj(index -> new Place(file, index + 1))
                .findFirst()
                .orElse(null);
    }

    /** Returns the code at a place that {@link #find} gave, without its indentation. */
    String code(Place place) {
        return files.getOrDefault(place.file(), List.of()).get(place.line() - 1).strip();
    }
}
