package dev.interleave.rpc;

import dev.interleave.io.FrontEndStats;

/**
 * What a server has done so far. The counts are read one after another, not at one instant.
 *
 * @param frontEnd connections, reads, writes and back-pressure
 * @param messages messages decoded; a JSON-RPC batch is one
 * @param batches batches made, each the calls of one read for one shard
 * @param mailboxTurns turns of the logic mailboxes; 0 in {@link Mode#INLINE}, which has none
 */
public record ServerStats(FrontEndStats frontEnd, long messages, long batches, long mailboxTurns) {

    /** Returns the number of connections accepted. */
    public long connections() {
        return frontEnd.accepted();
    }
}
