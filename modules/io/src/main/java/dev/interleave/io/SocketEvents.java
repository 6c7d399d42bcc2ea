package dev.interleave.io;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * Tells JDK Flight Recorder of reads and writes. They are so frequent that a recording has to ask for them by name.
 * No event class is touched before Flight Recorder is in use, because that would start it up, which is slow.
 */
final class SocketEvents {
    private SocketEvents() {}

    /** Returns null unless reads are being recorded. */
    static @Nullable Transfer beginRead() {
        return FlightRecorder.isInitialized() && Read.PROBE.isEnabled() ? new Read().begun() : null;
    }

    /** Returns null unless writes are being recorded. */
    static @Nullable Transfer beginWrite() {
        return FlightRecorder.isInitialized() && Write.PROBE.isEnabled() ? new Write().begun() : null;
    }

    /** Call this before waking the writer, so that the request is the earlier of the two events. */
    static void writeRequested(Connection connection) {
        if (FlightRecorder.isInitialized() && WriteRequest.PROBE.isEnabled()) {
            WriteRequest event = new WriteRequest();
            event.connection = connection.id();
            event.commit();
        }
    }

    @Category({"Interleave", "Sockets"})
    @Enabled(false)
    @StackTrace(false)
    abstract static class Transfer extends Event {
        @Label("Connection")
        long connection;

        @Label("Bytes")
        @DataAmount
        int bytes;

        final Transfer begun() {
            begin();
            return this;
        }

        final void finish(Connection on, int count) {
            connection = on.id();
            bytes = count;
            commit();
        }
    }

    @Name("dev.interleave.Read")
    @Label("Read and Decode")
    @Description("A reader thread takes bytes from a socket and gives them to the connection's receiver")
    static final class Read extends Transfer {
        /** Never committed: it answers {@code isEnabled} without an allocation. */
        static final Read PROBE = new Read();
    }

    @Name("dev.interleave.Write")
    @Label("Encode and Write")
    @Description("A writer thread encodes the replies that have gathered, and writes them in one system call")
    static final class Write extends Transfer {
        static final Write PROBE = new Write();
    }

    @Name("dev.interleave.WriteRequest")
    @Label("Write Request")
    @Description("A connection's idle outbox gets something to send, and its writer thread is told")
    @Category({"Interleave", "Sockets"})
    @Enabled(false)
    @StackTrace(false)
    static final class WriteRequest extends Event {
        static final WriteRequest PROBE = new WriteRequest();

        @Label("Connection")
        long connection;
    }
}
