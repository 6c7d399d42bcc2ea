package dev.interleave.benchmarks.offload;

import dev.interleave.io.Address;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;

/**
 * A connection that submits the same jobs again and again. One thread sends while another reads the replies. The
 * requests are encoded beforehand, since the client shares the server's cores.
 */
final class SubmittingClient implements AutoCloseable {
    private final int jobs;
    private final ByteBuffer requests;
    private final SocketChannel socket;
    private final MessageUnpacker replies;

    SubmittingClient(Address server, String insert, int jobs) throws IOException {
        this.jobs = jobs;
        try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
            for (int n = 0; n < jobs; n++) {
                // A connection's jobs run in order, so the reply to a last execute says that all are committed.
                packer.packArrayHeader(3).packString(n < jobs - 1 ? "submit" : "execute");
                packer.packArrayHeader(2).packString(insert);
                packer.packArrayHeader(2).packInt(n).packString(BenchmarkTable.TEXT);
                packer.packInt(n);
            }
            byte[] bytes = packer.toByteArray();
            requests = ByteBuffer.allocateDirect(bytes.length).put(bytes);
        }
        socket = server.connect();
        socket.configureBlocking(true);
        replies = MessagePack.newDefaultUnpacker(socket);
    }

    /** The server's back-pressure sets the pace. Even a blocking write may stop early, as at a profiler's signal. */
    void sendAll() throws IOException {
        requests.rewind();
        while (requests.hasRemaining()) {
            socket.write(requests);
        }
    }

    /** Reads and checks every reply. */
    void awaitCommits() throws IOException {
        long idSum = 0;
        for (int n = 0; n < jobs; n++) {
            replies.unpackArrayHeader();
            replies.skipValue();
            if (!replies.tryUnpackNil()) {
                throw new IllegalStateException("a job was refused: " + replies.unpackValue());
            }
            idSum += replies.unpackInt();
        }
        if (idSum != (long) jobs * (jobs - 1) / 2) {
            throw new IllegalStateException("the replies do not match the requests");
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
