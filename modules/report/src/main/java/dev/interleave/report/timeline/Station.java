package dev.interleave.report.timeline;

import org.jspecify.annotations.Nullable;

/** The places that a request passes, in order, and the events by which each is known. */
enum Station {
    SEND("scenario.Send", null, null),
    READ("Read", null, null),
    LOGIC("Turn", "TurnRequest", null),
    JOURNAL("GroupCommit", "CommitRequest", "Sync"),
    SQL("Turn", "TurnRequest", "SqlBatch"),
    WRITE("Write", "WriteRequest", null),
    RECEIVE("scenario.Receive", null, null);

    final String event;

    /** The event with which the station before asks for this one. Null where a socket lies between them. */
    final @Nullable String request;

    /** The event, within this station's, in which it waits for the disk. */
    final @Nullable String part;

    Station(String event, @Nullable String request, @Nullable String part) {
        this.event = event;
        this.request = request;
        this.part = part;
    }
}
