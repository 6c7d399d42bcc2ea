package dev.interleave.report.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The turns in which some actors did their work once, in the order of their starts. */
record Round(long throughput, List<Turn> turns) {
    /**
     * A turn and what led to it.
     *
     * @param request null for the first turn, which is asked for from outside and starts the clock
     * @param previous the same actor's turn before this one
     */
    record Turn(
            Event event, @Nullable Event request, @Nullable Event previous) {
        /** A mailbox is recorded as {@code name@hash}. */
        String actor() {
            return event.text("mailbox").replaceFirst("@\\p{XDigit}+$", "");
        }

        long messages() {
            return event.number("messages");
        }

        long waited() {
            return request == null ? 0 : event.start() - request.start();
        }

        boolean moved() {
            return previous != null && !previous.thread().equals(event.thread());
        }
    }

    static List<Round> allIn(Trace trace) {
        return trace.all("scenario.Round")
                .map(round -> of(round.number("throughput"), trace.between(round.start(), round.end())))
                .toList();
    }

    private static Round of(long throughput, Trace trace) {
        // A mailbox asks for one turn at a time, so its requests and its turns alternate.
        Map<String, Event> requests = new HashMap<>();
        Map<String, Event> lastTurns = new HashMap<>();
        List<Turn> turns = new ArrayList<>();
        for (Event event : trace.events()) {
            if (event.type().equals("TurnRequest")) {
                requests.put(event.text("mailbox"), event);
            } else if (event.type().equals("Turn")) {
                Event request = requests.remove(event.text("mailbox"));
                Event previous = lastTurns.put(event.text("mailbox"), event);
                turns.add(new Turn(event, turns.isEmpty() ? null : request, previous));
            }
        }
        return new Round(throughput, turns);
    }

    long start() {
        return turns.get(0).event().start();
    }

    long duration() {
        return turns.stream().mapToLong(turn -> turn.event().end()).max().orElseThrow() - start();
    }

    long messages() {
        return turns.stream().mapToLong(Turn::messages).sum();
    }

    long largestBatch() {
        return turns.stream().mapToLong(Turn::messages).max().orElseThrow();
    }

    long longestWait() {
        return turns.stream().mapToLong(Turn::waited).max().orElseThrow();
    }

    /** Tells whether a thread seems to have gone without a core for a good part of the round. */
    boolean wasDisturbed() {
        return isLopsided() || hasStretchedTurn();
    }

    private boolean hasStretchedTurn() {
        long largest = largestBatch();
        long quickestFullTurn = turns.stream()
                .filter(turn -> turn.messages() == largest)
                .mapToLong(turn -> turn.event().duration())
                .min()
                .orElseThrow();
        long limit = quickestFullTurn + duration() / 5;
        return turns.stream().anyMatch(turn -> turn.event().duration() > limit);
    }

    private boolean isLopsided() {
        Map<String, Long> byThread = new HashMap<>();
        turns.forEach(turn -> byThread.merge(turn.event().thread(), turn.messages(), Long::sum));
        return Collections.max(byThread.values()) > 0.7 * messages();
    }

    long moves() {
        return turns.stream().filter(Turn::moved).count();
    }
}
