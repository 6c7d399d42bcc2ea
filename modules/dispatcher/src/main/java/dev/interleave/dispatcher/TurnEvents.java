package dev.interleave.dispatcher;

import dev.interleave.mailbox.Mailbox;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * Tells JDK Flight Recorder of turns. There may be millions a second, so a recording has to ask for them by name.
 *
 * <p>The first use of an event class starts Flight Recorder up, which is slow. So none is touched until somebody else
 * has done that, and until then a turn pays for two looks at a static flag.
 */
final class TurnEvents {
    private TurnEvents() {}

    /** Call this before the turn can start, so that the request is the earlier of the two events. */
    static void requested(Mailbox<?> mailbox) {
        if (FlightRecorder.isInitialized() && Request.PROBE.isEnabled()) {
            Request.record(mailbox);
        }
    }

    /** {@link Mailbox#runTurn}, inside an event if turns are being recorded. */
    static int runTurn(Mailbox<?> mailbox) {
        return FlightRecorder.isInitialized() && Turn.PROBE.isEnabled() ? runRecorded(mailbox) : mailbox.runTurn();
    }

    private static int runRecorded(Mailbox<?> mailbox) {
        Turn event = new Turn();
        event.mailbox = mailbox.toString();
        event.begin();
        event.messages = mailbox.runTurn();
        event.commit();
        return event.messages;
    }

    @Name("dev.interleave.TurnRequest")
    @Label("Turn Request")
    @Description("A mailbox has work and asks its dispatcher for a turn. It waits from here to its next Mailbox Turn")
    @Category({"Interleave", "Actors"})
    @Enabled(false)
    @StackTrace(false)
    static final class Request extends Event {
        /** Never committed: it answers {@code isEnabled} without an allocation. */
        static final Request PROBE = new Request();

        @Label("Mailbox")
        String mailbox = "";

        static void record(Mailbox<?> mailbox) {
            Request event = new Request();
            event.mailbox = mailbox.toString();
            event.commit();
        }
    }

    @Name("dev.interleave.Turn")
    @Label("Mailbox Turn")
    @Description("A thread handles a batch of one mailbox's messages, and asks for another turn if more are left")
    @Category({"Interleave", "Actors"})
    @Enabled(false)
    @StackTrace(false)
    static final class Turn extends Event {
        static final Turn PROBE = new Turn();

        @Label("Mailbox")
        String mailbox = "";

        @Label("Messages")
        int messages;
    }
}
