package dev.interleave.report.timeline;

import dev.interleave.report.timeline.Chart.Arrow;
import dev.interleave.report.timeline.Chart.Bar;
import dev.interleave.report.timeline.Chart.Details;
import dev.interleave.report.timeline.Chart.Fact;
import dev.interleave.report.timeline.Chart.Lane;
import dev.interleave.report.timeline.Chart.Span;
import dev.interleave.report.timeline.Journey.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The chart and the table of one request's way. */
final class RequestView {
    /** The shares are percentages of the round trip. */
    record Row(
            int step,
            String tone,
            String role,
            String action,
            String waited,
            String worked,
            String waitShare,
            String workShare) {}

    /** The name of a station's lane and the words on its bar, its story, and the story of the hand-off to it. */
    private record Caption(String role, String tone, String action, String story, String arrival) {}

    private static final List<Chart.Key> LEGEND = List.of(
            new Chart.Key("grey", "client"),
            new Chart.Key("blue", "socket I/O"),
            new Chart.Key("green", "an actor's turn"),
            new Chart.Key("violet", "group commit"),
            new Chart.Key("dark", "disk or database"));

    private final Journey journey;
    private final List<Step> steps;
    private final List<Lane> lanes;

    RequestView(Journey journey) {
        this.journey = journey;
        this.steps = journey.steps();
        this.lanes = steps.stream().map(RequestView::lane).distinct().toList();
    }

    Chart chart() {
        List<Bar> bars = new ArrayList<>();
        List<Arrow> arrows = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            bars.add(bar(i));
            if (step.part() != null) {
                bars.add(part(step, step.part()));
            }
            if (i > 0) {
                arrows.add(arrow(steps.get(i - 1), step));
            }
        }
        return new Chart(Chart.Layout.SPARSE, LEGEND, List.of(new Chart.Panel("", "", lanes, List.of(), bars, arrows)));
    }

    List<Row> rows() {
        return IntStream.range(0, steps.size()).mapToObj(this::row).toList();
    }

    private Row row(int index) {
        Step step = steps.get(index);
        Caption caption = captionOf(step.station());
        return new Row(
                index + 1,
                caption.tone(),
                caption.role(),
                caption.action(),
                index == 0 ? "" : Words.time(step.waited()),
                Words.time(journey.worked(index)),
                share(step.waited()),
                share(journey.worked(index)));
    }

    private String share(long nanos) {
        return String.format(Locale.ROOT, "%.2f", 100.0 * nanos / journey.duration());
    }

    private Bar bar(int index) {
        Step step = steps.get(index);
        Event event = step.event();
        Caption caption = captionOf(step.station());
        long held = journey.worked(index);
        Span span = span(event.start(), event.start() + Math.max(held, event.duration()));
        Details details = new Details(caption.role() + ": " + caption.action(), caption.story(), facts(event, held));
        List<String> label = label(caption.action(), held);
        return new Bar(laneOf(step), span, caption.tone(), index + 1, span.start() + held, label, null, details);
    }

    private Bar part(Step step, Event part) {
        boolean isSync = step.station() == Station.JOURNAL;
        String name = isSync ? "sync" : "SQL transaction";
        String story = isSync
                ? "The thread waits until the disk says that the record is safe."
                : "The job and the note that it is done are committed together, so it runs exactly once.";
        Details details =
                new Details(captionOf(step.station()).role() + ": " + name, story, facts(part, part.duration()));
        Span span = span(part.start(), part.end());
        return new Bar(laneOf(step), span, "dark", 0, span.end(), label(name, part.duration()), null, details);
    }

    private static List<String> label(String words, long nanos) {
        return List.of(words + " · " + Words.time(nanos), words);
    }

    private Arrow arrow(Step from, Step to) {
        Caption caption = captionOf(to.station());
        String wait = Words.time(to.waited());
        Details details = new Details(
                "Hand-off: " + captionOf(from.station()).role() + " to " + caption.role(),
                caption.arrival() + (to.waited() == 0 ? " Here it woke up before the write had returned." : ""),
                List.of(
                        new Fact("From", from.event().thread()),
                        new Fact("To", to.event().thread()),
                        new Fact("Waited", wait)));
        return new Arrow(
                laneOf(from),
                laneOf(to),
                span(to.handedOver(), to.event().start()),
                to.waited() == 0 ? "at once" : "waits " + wait,
                details);
    }

    private List<Fact> facts(Event event, long held) {
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Thread", event.thread()),
                new Fact("Began at", Words.time(event.start() - journey.start())),
                new Fact("Took", Words.time(held))));
        for (String count : List.of("Bytes", "Messages", "Records", "Jobs")) {
            Object value = event.fields().get(count.toLowerCase(Locale.ROOT));
            if (value != null) {
                facts.add(new Fact(count, value.toString()));
            }
        }
        return facts;
    }

    private Span span(long start, long end) {
        return new Span(start - journey.start(), end - journey.start());
    }

    private int laneOf(Step step) {
        return lanes.indexOf(lane(step));
    }

    private static Lane lane(Step step) {
        return new Lane(captionOf(step.station()).role(), step.event().thread());
    }

    private static Caption captionOf(Station station) {
        return switch (station) {
            case SEND ->
                new Caption(
                        "Client",
                        "grey",
                        "send",
                        "The client writes its request to a socket, and waits for the reply.",
                        "");
            case READ ->
                new Caption(
                        "Reader",
                        "blue",
                        "read, decode",
                        "The reader takes the bytes, decodes them into a call, and sends that to the logic's mailbox.",
                        "The request lies in the socket until the reader's selector wakes up.");
            case LOGIC ->
                new Caption(
                        "Logic",
                        "green",
                        "make a job",
                        "In one turn of its mailbox, the logic makes the call a job and appends it to the journal."
                                + " It does not wait for the disk.",
                        "The call lies in the mailbox until a thread of the dispatcher gives that a turn.");
            case JOURNAL ->
                new Caption(
                        "Journal",
                        "violet",
                        "make it durable",
                        "The journal writes and syncs all that has gathered, and then rings for the SQL worker."
                                + " Under load, many jobs share this one sync.",
                        "The record lies in memory until the journal's thread is unparked.");
            case SQL ->
                new Caption(
                        "SQL worker",
                        "green",
                        "run the job",
                        "The worker reads the job back from the journal, runs it and replies."
                                + " It blocks, so it is an actor with a thread of its own.",
                        "A signal lies in the worker's mailbox until its thread wakes up.");
            case WRITE ->
                new Caption(
                        "Writer",
                        "blue",
                        "encode, write",
                        "The writer encodes every reply that has gathered, and writes them in one system call.",
                        "The reply lies in the connection's outbox until the writer's selector wakes up.");
            case RECEIVE ->
                new Caption(
                        "Client",
                        "grey",
                        "reply",
                        "The client has its answer: the job is committed.",
                        "The reply lies in the socket until the client's read returns.");
        };
    }
}
