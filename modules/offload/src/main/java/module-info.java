import org.jspecify.annotations.NullMarked;

/** A server that takes SQL off its clients' hands and runs every acknowledged job exactly once. */
@NullMarked
module dev.interleave.offload {
    requires static transitive org.jspecify;
    requires transitive dev.interleave.journal;
    requires transitive dev.interleave.rpc;
    requires dev.interleave.actor;
    requires java.sql;
    requires jdk.jfr;

    exports dev.interleave.offload;
}
