package dev.interleave.report.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request's way, as a step for each {@link Station}. */
record Journey(List<Step> steps) {
    /** The thread before handed the request on at {@code handedOver}, and it waited until the event's start. */
    record Step(
            Station station,
            long handedOver,
            Event event,
            @Nullable Event part) {
        long waited() {
            return event.start() - handedOver;
        }
    }

    /**
     * Follows each request of a client that sends one at a time. It leaves out any that found a thread still busy,
     * and so was not handed over by an event of its own.
     */
    static List<Journey> allIn(Trace trace) {
        List<Event> sends = trace.all(Station.SEND.event).toList();
        List<Journey> journeys = new ArrayList<>();
        for (int i = 0; i < sends.size(); i++) {
            Event send = sends.get(i);
            long next = i + 1 < sends.size() ? sends.get(i + 1).start() : Long.MAX_VALUE;
            follow(send, trace.between(send.start(), next)).ifPresent(journeys::add);
        }
        return journeys;
    }

    private static Optional<Journey> follow(Event send, Trace trace) {
        List<Step> steps = new ArrayList<>(List.of(new Step(Station.SEND, send.start(), send, null)));
        Station[] stations = Station.values();
        for (int i = 1; i < stations.length; i++) {
            Optional<Step> step = stepTo(stations[i], steps.get(i - 1).event(), trace);
            if (step.isEmpty()) {
                return Optional.empty();
            }
            steps.add(step.get());
        }
        return Optional.of(new Journey(steps));
    }

    private static Optional<Step> stepTo(Station station, Event from, Trace trace) {
        if (station.request == null) {
            // The other end of a socket may wake up before the write has returned.
            return trace.all(station.event)
                    .filter(event -> event.start() >= from.start())
                    .findFirst()
                    .flatMap(event -> step(station, Math.min(from.end(), event.start()), event, trace));
        }
        // Not always within the event before: a reader hands its calls on only when it has served every ready socket.
        return trace.all(station.request)
                .filter(request -> request.thread().equals(from.thread()) && request.start() >= from.start())
                .findFirst()
                .flatMap(request -> trace.all(station.event)
                        .filter(event -> event.answers(request))
                        .findFirst()
                        .flatMap(event -> step(station, request.start(), event, trace)));
    }

    private static Optional<Step> step(Station station, long handedOver, Event event, Trace trace) {
        if (station.part == null) {
            return Optional.of(new Step(station, handedOver, event, null));
        }
        return trace.within(event, station.part).findFirst().map(part -> new Step(station, handedOver, event, part));
    }

    long start() {
        return steps.get(0).event().start();
    }

    long duration() {
        return steps.get(steps.size() - 1).event().end() - start();
    }

    /** Returns the time until the last thread had finished too, which may be after the client had its reply. */
    long extent() {
        return steps.stream().mapToLong(step -> step.event().end()).max().orElseThrow() - start();
    }

    long waited() {
        return steps.stream().mapToLong(Step::waited).sum();
    }

    /** Returns how long a step held the request. Its thread may go on after the hand-off, but delays nobody then. */
    long worked(int index) {
        Event event = steps.get(index).event();
        return (index + 1 < steps.size() ? steps.get(index + 1).handedOver() : event.end()) - event.start();
    }
}
