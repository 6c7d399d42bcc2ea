package dev.interleave.report.timeline;

import dev.interleave.report.results.Numbers;
import dev.interleave.report.timeline.Chart.Arrow;
import dev.interleave.report.timeline.Chart.Bar;
import dev.interleave.report.timeline.Chart.Details;
import dev.interleave.report.timeline.Chart.Fact;
import dev.interleave.report.timeline.Chart.Lane;
import dev.interleave.report.timeline.Chart.Panel;
import dev.interleave.report.timeline.Chart.Span;
import dev.interleave.report.timeline.Round.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The chart and the table that set rounds of the same actors side by side. */
final class ThroughputView {
    record Row(
            long throughput,
            int turns,
            String meanBatch,
            long largestBatch,
            String longestWait,
            long moves,
            String duration) {}

    private static final List<String> TONES = List.of("blue", "green", "violet", "rose", "dark");

    private final Trace trace;
    private final List<Round> rounds;
    private final List<String> actors;
    private final List<String> threads;

    /** The trace is the one that the rounds come from. */
    ThroughputView(Trace trace, List<Round> rounds) {
        this.trace = trace;
        this.rounds = rounds;
        this.actors = namesIn(rounds, Turn::actor);
        this.threads = namesIn(rounds, turn -> turn.event().thread());
    }

    private static List<String> namesIn(List<Round> rounds, Function<Turn, String> name) {
        return rounds.stream()
                .flatMap(round -> round.turns().stream())
                .map(name)
                .distinct()
                .sorted()
                .toList();
    }

    Chart chart() {
        List<Chart.Key> legend = actors.stream()
                .map(actor -> new Chart.Key(toneOf(actor), actor))
                .toList();
        return new Chart(
                Chart.Layout.DENSE, legend, rounds.stream().map(this::panel).toList());
    }

    List<Row> rows() {
        return rounds.stream()
                .map(round -> new Row(
                        round.throughput(),
                        round.turns().size(),
                        String.format(
                                Locale.ROOT,
                                "%.1f",
                                (double) round.messages() / round.turns().size()),
                        round.largestBatch(),
                        Words.time(round.longestWait()),
                        round.moves(),
                        Words.time(round.duration())))
                .toList();
    }

    private Panel panel(Round round) {
        Trace during = trace.between(round.start(), round.start() + round.duration());
        List<Bar> bars = new ArrayList<>();
        List<Arrow> arrows = new ArrayList<>();
        for (Turn turn : round.turns()) {
            bars.add(bar(round, turn, during));
            Event request = turn.request();
            if (request != null && !request.thread().equals(turn.event().thread())) {
                arrows.add(arrow(round, request, turn));
            }
        }
        return new Panel(
                "Throughput " + round.throughput(),
                Numbers.count(round.turns().size(), "turn") + " · longest wait " + Words.time(round.longestWait())
                        + " · " + Numbers.count(round.moves(), "move"),
                threads.stream().map(thread -> new Lane("", thread)).toList(),
                actors,
                bars,
                arrows);
    }

    private Bar bar(Round round, Turn turn, Trace during) {
        Event event = turn.event();
        String actor = turn.actor();
        List<Span> messages = during.within(event, "scenario.Message")
                .map(message -> span(round, message.start(), message.end()))
                .toList();
        List<Fact> facts = List.of(
                new Fact("Thread", event.thread()),
                new Fact("Waited", turn.request() == null ? "before the clock began" : Words.time(turn.waited())),
                new Fact("Began at", Words.time(event.start() - round.start())),
                new Fact("Took", Words.time(event.duration())),
                new Fact("Messages", turn.messages() + " of at most " + round.throughput()));
        long requested = event.start() - turn.waited() - round.start();
        return new Bar(
                threads.indexOf(event.thread()),
                span(round, event.start(), event.end()),
                toneOf(actor),
                0,
                event.end() - round.start(),
                List.of(actor + " · " + Numbers.count(turn.messages(), "message"), actor),
                new Chart.Turn(actors.indexOf(actor), requested, turn.moved(), messages),
                new Details("A turn of " + actor, story(round, turn), facts));
    }

    private static String story(Round round, Turn turn) {
        String end = turn.messages() == round.throughput()
                ? "It handled as many messages as a turn allows."
                : "It ended early, because the mailbox was empty.";
        Event previous = turn.previous();
        return previous != null && turn.moved()
                ? end + " The actor has moved: its last turn was on " + previous.thread() + "."
                : end;
    }

    private Arrow arrow(Round round, Event request, Turn turn) {
        String wait = Words.time(turn.waited());
        Details details = new Details(
                "Hand-off: a turn of " + turn.actor(),
                "One thread queued this turn, and another took it.",
                List.of(
                        new Fact("From", request.thread()),
                        new Fact("To", turn.event().thread()),
                        new Fact("Waited", wait)));
        return new Arrow(
                threads.indexOf(request.thread()),
                threads.indexOf(turn.event().thread()),
                span(round, request.start(), turn.event().start()),
                turn.actor() + " waits " + wait,
                details);
    }

    private String toneOf(String actor) {
        return TONES.get(actors.indexOf(actor) % TONES.size());
    }

    private static Span span(Round round, long start, long end) {
        return new Span(start - round.start(), end - round.start());
    }
}
