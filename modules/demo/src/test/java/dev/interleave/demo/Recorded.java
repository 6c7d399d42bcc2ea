package dev.interleave.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** A recording's events in the order of their starts, by their names without {@code dev.interleave.}. */
record Recorded(List<RecordedEvent> events) {
    static Recorded in(Path file) throws IOException {
        return new Recorded(RecordingFile.readAllEvents(file).stream()
                .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                .toList());
    }

    List<String> names() {
        return events.stream()
                .map(event -> event.getEventType().getName())
                .distinct()
                .toList();
    }

    List<RecordedEvent> all(String type) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("dev.interleave." + type))
                .toList();
    }

    RecordedEvent first(String type) {
        return all(type).stream().findFirst().orElseThrow(() -> new AssertionError("no " + type + " was recorded"));
    }

    Recorded where(Predicate<RecordedEvent> test) {
        return new Recorded(events.stream().filter(test).toList());
    }

    Recorded startingBetween(RecordedEvent first, RecordedEvent last) {
        return where(event -> !event.getStartTime().isBefore(first.getStartTime())
                && !event.getStartTime().isAfter(last.getEndTime()));
    }

    Recorded ofMailbox(String name) {
        return where(
                event -> event.hasField("mailbox") && event.getString("mailbox").startsWith(name + "@"));
    }
}
